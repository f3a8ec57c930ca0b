package io.eagerpool.jmx;

import static java.lang.System.Logger.Level.INFO;

import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import javax.management.InstanceAlreadyExistsException;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** A pool's place in the platform's MBean server: {@code eagerpool:type=Pool,name=<name>}. */
public final class Registration {
  private static final System.Logger LOG = System.getLogger("io.eagerpool");

  private final AtomicReference<@Nullable ObjectName> registered = new AtomicReference<>();

  /** Registers a pool under its name, or that with the first free suffix, and returns which. */
  public String open(String wanted, Function<String, PoolMBean> mbean) {
    for (int number = 1; ; number++) {
      String name = number == 1 ? wanted : wanted + "-" + number;
      try {
        String value = name.matches("[^,=:\"*?]+") ? name : ObjectName.quote(name);
        var objectName = new ObjectName("eagerpool:type=Pool,name=" + value);
        ManagementFactory.getPlatformMBeanServer().registerMBean(mbean.apply(name), objectName);
        registered.set(objectName);
        if (number > 1) {
          LOG.log(INFO, "A pool named " + wanted + " exists, so this one is " + objectName);
        }
        return name;
      } catch (InstanceAlreadyExistsException taken) {
        // Try the next number.
      } catch (JMException e) {
        throw new IllegalStateException("Cannot register the MBean of pool " + name, e);
      }
    }
  }

  /** Frees the name. Only the first call acts, since another pool may have taken it since. */
  public void close() {
    ObjectName objectName = registered.getAndSet(null);
    if (objectName == null) {
      return;
    }
    try {
      ManagementFactory.getPlatformMBeanServer().unregisterMBean(objectName);
    } catch (InstanceNotFoundException gone) {
      // Someone else has unregistered it, which is all that was wanted.
    } catch (JMException e) {
      throw new IllegalStateException("Cannot unregister " + objectName, e);
    }
  }
}
