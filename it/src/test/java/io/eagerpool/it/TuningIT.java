package io.eagerpool.it;

import static io.eagerpool.it.harness.Protocol.HTTP1;
import static io.eagerpool.it.harness.Setup.WORKERS;
import static io.eagerpool.it.harness.Waiting.eventually;
import static io.eagerpool.it.harness.Waiting.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import io.eagerpool.it.harness.Client;
import io.eagerpool.it.harness.Jolokia;
import io.eagerpool.it.harness.Load;
import io.eagerpool.it.harness.Protocol;
import io.eagerpool.it.harness.Server;
import io.eagerpool.it.harness.ServerTest;
import io.eagerpool.it.harness.Wire;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Changes to a running, and mostly saturated, pool, made over Jolokia. */
class TuningIT extends ServerTest {
  @ParameterizedTest
  @EnumSource
  void aHigherMaximumStartsTheBacklogAheadOfLaterRequests(Protocol protocol) {
    Client client = server.client(protocol);
    client.get("/app/hello").assertServed();
    holdAllWorkers(2);
    var backlog = sendAll(client, "/app/hold", ids("backlog", 8));
    awaitQueue(8);

    Jolokia.value(pool.write("maxThreads", maxThreadsFor(10)));
    var later = server.client(HTTP1).send("/app/hello?later");

    awaitEvents(ids("backlog", 8));
    awaitQueue(1);
    assertThat(events("later")).isEmpty();
    control.releaseAll();
    assertAllServed(backlog);
    result(later).assertServed();
  }

  @Test
  void aChangeGetsThroughBlockedWorkersAndStalledManagementClients() throws Exception {
    holdAllWorkers(4);
    var backlog = sendAll(server.client(HTTP1), "/app/hello", ids("backlog", 20));
    awaitQueue(20);
    String head =
        Wire.head(
            "POST /jolokia/",
            "Authorization: " + pool.authorization(),
            "Content-Type: application/json",
            "Content-Length: 500");
    for (int i = 0; i < 12; i++) {
      server.wire(server.bridgePort).write(i % 2 == 0 ? head + "{" : head.substring(0, 30));
    }

    try (var operator = new Jolokia(server.bridgePort, "ops:" + Server.PASSWORD)) {
      Jolokia.value(operator.write("maxThreads", maxThreadsFor(5)));
    }

    assertAllServed(backlog);
  }

  @Test
  void aLowerMaximumInterruptsNothingAndThenHolds() {
    var held = holdAllWorkers(8);
    var waiting = sendAll(server.client(HTTP1), "/app/hold", ids("waiting", 5));
    awaitQueue(5);

    setWorkers(2);
    ids("held", 8).forEach(control::release);

    assertAllServed(held);
    awaitQueue(3);
    eventually(() -> assertThat(events("waiting")).hasSize(2));
    control.releaseAll();
    assertAllServed(waiting);
  }

  @Test
  void sizesChangeTogetherInEitherDirection() {
    for (int[] sizes : new int[][] {{20, 30}, {40, 60}, {2, maxThreadsFor(4)}}) {
      pool.reconfigure(Map.of("minSpareThreads", sizes[0], "maxThreads", sizes[1]));

      assertThat(pool.read("minSpareThreads")).isEqualTo(sizes[0]);
      assertThat(pool.read("maxThreads")).isEqualTo(sizes[1]);
    }
  }

  @Test
  void aBadValueIsNamedAndChangesNothing() {
    assertThat(Jolokia.error(pool.write("maxThreads", 2.7))).contains("maxThreads", "2.7");
    assertThat(Jolokia.error(pool.write("maxThreads", "1k"))).contains("maxThreads", "1k");
    assertThat(refusalOf(Map.of("minSpareThreads", 90, "maxThreads", 30)))
        .contains("minSpareThreads", "90", "maxThreads", "30");
    assertThat(refusalOf(Map.of("maxThreads", 50, "maxQueueSise", 10)))
        .contains("maxQueueSise", "maxQueueSize");

    assertThat(pool.read("maxThreads")).isEqualTo(200);
    assertThat(pool.read("minSpareThreads")).isZero();
    assertThat(pool.read("maxQueueSize")).isEqualTo(-1);
  }

  private String refusalOf(Map<String, Object> settings) {
    return Jolokia.error(pool.exec("reconfigure", settings));
  }

  @Test
  void aMaximumThatWouldStarveJettysSelectorsIsRefused() {
    assumeThat(setup.container().leases()).isPositive();

    assertThat(Jolokia.error(pool.write("maxThreads", maxThreadsFor(0))))
        .contains("maxThreads")
        .containsPattern("\\b" + maxThreadsFor(1) + "\\b");
    assertThat(pool.read("maxThreads")).isEqualTo(200);

    setWorkers(1);
    server.client(HTTP1).get("/app/hello").assertServed();
  }

  @Test
  void gaugesCountRequestsOnly() {
    pool.reconfigure(Map.of("maxThreads", 400));

    hold(server.client(HTTP1), "held", 7);

    pool.awaitValue("busyThreads", 7);
    assertThat(pool.read("maxThreads")).isEqualTo(400);
    assertThat(pool.read("queueSize")).isZero();
  }

  @Test
  void workersLeaveAfterASpikeUnderSteadyLightTraffic() {
    var spike = holdAllWorkers(200);
    pool.reconfigure(Map.of("minSpareThreads", 10, "maxIdleTime", "500ms"));

    try (var traffic = new Load(List.of(server.client(HTTP1)), 1, "/app/hello")) {
      control.releaseAll();
      assertAllServed(spike);

      eventually(() -> assertThat(control.threads(WORKERS)).hasSizeBetween(10, 20));
      traffic.awaitProgress();
    }
  }
}
