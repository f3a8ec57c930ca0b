package io.eagerpool.it;

import static io.eagerpool.it.harness.Protocol.HTTP1;
import static io.eagerpool.it.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.eagerpool.it.harness.ServerTest;
import io.eagerpool.it.harness.Setup;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.MBeanOperationInfo;
import javax.management.ObjectName;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Dashboards and scripts written for Tomcat's own executor keep working. */
class StockMBeanIT extends ServerTest {
  private ObjectName executor;

  protected static Stream<Setup> setups() {
    return ServerTest.setups().filter(setup -> setup.container().isTomcat());
  }

  @BeforeEach
  void findExecutor() throws Exception {
    var names = server.mbeans().queryNames(new ObjectName("*:type=Executor,name=http"), null);
    assertThat(names).hasSize(1);
    executor = names.iterator().next();
  }

  @Test
  void reportsASaturatedPool() throws Exception {
    server.client(HTTP1).get("/app/hello").assertServed();
    holdAllWorkers(7);
    enqueue(server.client(HTTP1), "/app/hello", ids("waiting", 2));

    assertThat(read("activeCount")).isEqualTo(7);
    assertThat(read("queueSize")).isEqualTo(2);
    assertThat(read("maxThreads")).isEqualTo(7);
    assertThat(read("corePoolSize")).isEqualTo(0);
    assertThat(read("stateName")).isEqualTo("STARTED");
    assertThat((Long) read("completedTaskCount")).isPositive();
    assertThat((Integer) read("largestPoolSize")).isGreaterThanOrEqualTo(7);
    eventually(() -> assertThat(read("poolSize")).isEqualTo(7));
  }

  @Test
  void resizesThePool() throws Exception {
    holdAllWorkers(2);
    var waiting = enqueue(server.client(HTTP1), "/app/hello", ids("waiting", 2));

    server.mbeans().setAttribute(executor, new Attribute("maxThreads", 3));

    assertAllServed(waiting);
    assertThat(pool.read("maxThreads")).isEqualTo(3);
  }

  @Test
  void offersNoWayToStopThePool() throws Exception {
    assertThat(server.mbeans().getMBeanInfo(executor).getOperations())
        .extracting(MBeanOperationInfo::getName)
        .doesNotContain("stop", "destroy", "shutdown", "shutdownNow");
  }

  private Object read(String attribute) throws Exception {
    return server.mbeans().getAttribute(executor, attribute);
  }
}
