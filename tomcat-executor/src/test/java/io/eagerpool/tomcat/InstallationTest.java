package io.eagerpool.tomcat;

import static io.eagerpool.tomcat.TestServer.reply;
import static io.eagerpool.tomcat.TestServer.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.nio.file.Path;
import java.util.Map;
import org.apache.catalina.Context;
import org.apache.catalina.Pipeline;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.core.StandardThreadExecutor;
import org.apache.catalina.valves.RemoteIpValve;
import org.apache.tomcat.util.modeler.Registry;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Embedded use, with Tomcat's MBeans off, as Spring Boot has them. */
class InstallationTest {
  @AutoClose private final Warnings warnings = new Warnings();
  @AutoClose private TestServer server;

  @BeforeAll
  static void turnMBeansOff() {
    Registry.disableRegistry();
  }

  @BeforeEach
  void createServer(@TempDir Path base) {
    server = new TestServer(base);
  }

  private EagerExecutor install() {
    EagerExecutor executor = EagerExecutor.install(server.tomcat);
    executor.reconfigure(Map.of("maxThreads", 1, "maxQueueSize", 0));
    return executor;
  }

  private void assertSheds(Connector... connectors) throws Exception {
    server.hold(connectors[0]);
    for (Connector connector : connectors) {
      assertThat(reply(server.get(connector, "/"))).startsWith("HTTP/1.1 503");
    }
  }

  @Test
  void takesConnectorsAddedBeforeTheCallAfterItAndAfterTheStart() throws Exception {
    Connector before = server.addConnector();
    install();
    Connector after = server.addConnector();
    server.tomcat.start();
    assertSheds(before, after, server.addConnector());
    assertThat(warnings.messages).isEmpty();
  }

  @Test
  void takesAConnectorThatIsOutOfTheServiceDuringTheStart() throws Exception {
    Connector connector = server.addConnector();
    install();
    server.tomcat.init();
    server.tomcat.getService().removeConnector(connector);
    server.tomcat.start();
    assertSheds(server.add(connector));
    assertThat(warnings.messages).isEmpty();
  }

  @Test
  void leavesAConnectorThatHasItsOwnExecutor() throws Exception {
    var own = new StandardThreadExecutor();
    own.setName("probes");
    own.setNamePrefix("probe-");
    server.tomcat.getService().addExecutor(own);
    Connector probes = server.addConnector();
    probes.getProtocolHandler().setExecutor(own);
    Connector main = server.addConnector();
    install();
    server.tomcat.start();
    assertSheds(main);
    assertThat(reply(server.get(probes, "/"))).contains("Thread: probe-");
  }

  @Test
  void putsOneValveFirstAndKeepsTheOthersAcrossARestart() throws Exception {
    Pipeline pipeline = server.tomcat.getEngine().getPipeline();
    var own = new RemoteIpValve();
    pipeline.addValve(own);
    Connector connector = server.addConnector();
    install();
    server.tomcat.start();
    server.tomcat.getService().stop();
    server.tomcat.getService().start();
    assertThat(pipeline.getFirst()).isInstanceOf(ShedValve.class);
    assertThat(pipeline.getValves()).containsExactly(pipeline.getFirst(), own, pipeline.getBasic());
    assertThat(pipeline.isAsyncSupported()).isTrue();
    assertSheds(connector);
  }

  @Test
  void renewsTheWorkersWhenAContextStops() throws Exception {
    server.addConnector();
    Context context = server.addContext("/app");
    EagerExecutor executor = install();
    server.tomcat.start();
    context.stop();
    until(() -> executor.statistics().renewedThreads() == 1);
  }

  @Test
  void refusesASecondExecutorAndARunningServer() throws Exception {
    install();
    assertThatIllegalStateException().isThrownBy(this::install).withMessageContaining("already");
    server.tomcat.start();
    assertThatIllegalStateException().isThrownBy(this::install).withMessageContaining("before");
  }

  @Test
  void anExecutorThatCannotFindItsServiceSaysSoAndShedsNothing() throws Exception {
    var executor = new EagerExecutor();
    executor.reconfigure(Map.of("maxThreads", 1, "maxQueueSize", 0));
    server.tomcat.getService().addExecutor(executor);
    Connector connector = server.addConnector();
    connector.getProtocolHandler().setExecutor(executor);
    server.tomcat.start();
    server.hold(connector);
    var waiter = server.get(connector, "/");
    until(() -> executor.getQueueSize() == 1);
    server.release();
    assertThat(reply(waiter)).contains("HTTP/1.1 200", "Thread: tomcat-exec-");
    assertThat(warnings.messages).singleElement().asString().contains("EagerExecutor.install");
  }

  @Test
  void nio2ServesEveryRequestAndWarnsThatItIgnoresTheLimits() throws Exception {
    Connector nio2 =
        server.add(TestServer.connector("org.apache.coyote.http11.Http11Nio2Protocol"));
    EagerExecutor executor = install();
    server.tomcat.start();
    server.hold(nio2);
    var waiter = server.get(nio2, "/");
    until(() -> executor.getQueueSize() > 0);
    server.release();
    assertThat(reply(waiter)).contains("HTTP/1.1 200", "Thread: tomcat-exec-");
    assertThat(warnings.messages).singleElement().asString().contains("need the default protocol");
  }
}
