package io.eagerpool.jolokia;

import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.AtomicInteger;
import javax.management.JMException;
import javax.management.MBeanOperationInfo;
import javax.management.ObjectName;
import javax.management.StandardMBean;

/** A small MBean that can be registered under any name, and counts what reaches it. */
public final class Valve implements AutoCloseable {
  /** What JMX shows of it. */
  public interface View {
    Object getLevel();

    void setLevel(Object level);

    void turn();

    String inspect();
  }

  final AtomicInteger changes = new AtomicInteger();
  volatile Object level = "start";
  volatile Runnable onTurn = () -> {};

  private final ObjectName name;

  Valve(String name) throws JMException {
    this.name = new ObjectName(name);
    var mbean =
        new StandardMBean(new Implementation(), View.class) {
          @Override
          protected int getImpact(MBeanOperationInfo operation) {
            boolean harmless = operation.getName().equals("inspect");
            return harmless ? MBeanOperationInfo.INFO : MBeanOperationInfo.UNKNOWN;
          }
        };
    ManagementFactory.getPlatformMBeanServer().registerMBean(mbean, this.name);
  }

  @Override
  public void close() throws JMException {
    ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
  }

  private final class Implementation implements View {
    @Override
    public Object getLevel() {
      return level;
    }

    @Override
    public void setLevel(Object value) {
      changes.incrementAndGet();
      level = value;
    }

    @Override
    public void turn() {
      changes.incrementAndGet();
      onTurn.run();
    }

    @Override
    public String inspect() {
      return "fine";
    }
  }
}
