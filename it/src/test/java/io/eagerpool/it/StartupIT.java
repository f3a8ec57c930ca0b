package io.eagerpool.it;

import static io.eagerpool.it.harness.Protocol.HTTP1;
import static org.assertj.core.api.Assertions.assertThat;

import io.eagerpool.it.harness.Container;
import io.eagerpool.it.harness.Jolokia;
import io.eagerpool.it.harness.Logs;
import io.eagerpool.it.harness.Server;
import io.eagerpool.it.harness.Setup;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a server's configuration does to its start. Each test has a server of its own. */
class StartupIT {
  static Stream<Container> servers() {
    return Container.selected();
  }

  static Stream<Container> distributions() {
    return servers().filter(Container::isDistribution);
  }

  static Stream<Container> jetties() {
    return servers().filter(container -> !container.isTomcat());
  }

  @ParameterizedTest
  @MethodSource("servers")
  void aMisspeltSettingStopsTheStartAndSaysWhatWasMeant(Container container) throws Exception {
    String log = Server.failToStart(Setup.bare(container).with("maxThread", 50));

    assertThat(log).containsPattern("maxThread\\b.*maxThreads");
  }

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("distributions")
  void badValuesInServerXmlStopTheStartAndAreAllNamed(Container container) throws Exception {
    // Tomcat alone would start with 200 threads and daemon=false.
    String log =
        Server.failToStart(Setup.bare(container).with("maxThreads", "1k").with("daemon", "maybe"));

    assertThat(log).containsPattern("maxThreads.*1k").containsPattern("daemon.*maybe");
  }

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("jetties")
  void aMaximumThatWouldStarveJettysSelectorsStopsTheStart(Container container) throws Exception {
    String log = Server.failToStart(Setup.bare(container).with("maxThreads", container.leases()));

    assertThat(log).containsPattern("maxThreads.*\\b" + (container.leases() + 1) + "\\b");
  }

  @ParameterizedTest
  @MethodSource("servers")
  void aSmallMaximumAloneStarts(Container container) throws Exception {
    // Each is below the server's default for spare threads.
    int maxThreads = container.isTomcat() ? 4 : container.leases() + 1;

    try (var server = Server.start(Setup.bare(container).with("maxThreads", maxThreads))) {
      server.client(HTTP1).get("/app/hello").assertServed();
      assertThat(server.jolokia().read("maxThreads")).isEqualTo(maxThreads);
      assertThat(server.log()).doesNotContain("WARN", "SEVERE");
    }
  }

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("distributions")
  void anExecutorThatNoConnectorUsesGetsAWarning(Container container) throws Exception {
    try (var server = Server.start(Setup.bare(container).withExecutor("htpp"))) {
      assertThat(server.log()).containsPattern("(?i)WARNING.*\\bhttp\\b.*connector");
      server.client(HTTP1).get("/app/hello").assertServed();
    }
  }

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("distributions")
  void anOldExecutorElementNeedsOnlyTheClassName(Container container) throws Exception {
    Setup setup =
        Setup.bare(container)
            .with("namePrefix", "catalina-exec-")
            .with("maxThreads", 150)
            .with("minSpareThreads", 4)
            .with("maxSpareThreads", 75)
            .with("prestartminSpareThreads", true)
            .with("maxIdleTime", 30_000)
            .with("maxQueueSize", Integer.MAX_VALUE)
            .with("threadRenewalDelay", 1000)
            .with("threadPriority", 5)
            .with("daemon", true);

    try (var server = Server.start(setup)) {
      assertThat(server.control().threads("catalina-exec-")).hasSize(4);
      assertThat(server.jolokia().read("maxIdleTime")).isEqualTo(30_000);
      assertThat(server.log()).containsPattern("WARNING.*maxSpareThreads");
      server.client(HTTP1).get("/app/hello").assertServed();
    }
  }

  @ParameterizedTest
  @MethodSource("servers")
  void aRefusedValueIsNotReadBackAndDoesNotSpoilARestart(Container container) throws Exception {
    try (var server = Server.start(Setup.bare(container).with("minSpareThreads", 25))) {
      Jolokia pool = server.jolokia();
      assertThat(Jolokia.error(pool.write("maxThreads", 10))).contains("minSpareThreads");
      assertThat(pool.read("maxThreads")).isEqualTo(200);

      server.control().restart();

      server.client(HTTP1).get("/app/hello").assertServed();
      try (var operator = new Jolokia(server.bridgePort, "ops:" + Server.PASSWORD)) {
        assertThat(operator.read("maxThreads")).isEqualTo(200);
      }
      Logs.assertClean(server.log());
    }
  }
}
