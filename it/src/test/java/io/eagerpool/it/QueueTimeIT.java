package io.eagerpool.it;

import static io.eagerpool.it.harness.Protocol.HTTP1;
import static io.eagerpool.it.harness.Protocol.HTTP2;
import static io.eagerpool.it.harness.Waiting.result;
import static org.assertj.core.api.Assertions.assertThat;

import io.eagerpool.it.harness.Client;
import io.eagerpool.it.harness.Load;
import io.eagerpool.it.harness.Protocol;
import io.eagerpool.it.harness.ServerTest;
import io.eagerpool.it.harness.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A request that outwaits maxQueueTime gets a 503, though every worker hangs. */
class QueueTimeIT extends ServerTest {
  private static final Duration LIMIT = Duration.ofMillis(200);
  private static final Map<String, Long> LIMITED = Map.of("maxQueueTime", LIMIT.toMillis());

  @ParameterizedTest
  @EnumSource
  void shedsOnAFreshConnection(Protocol protocol) {
    holdAllWorkers(2);
    pool.reconfigure(LIMITED);
    long full = pool.read("shedQueueFull");
    long late = pool.read("shedQueueTime");

    assertShedAfterWaiting(server.client(protocol));

    pool.awaitValue("shedQueueTime", late + 5);
    assertThat(pool.read("shedQueueFull")).isEqualTo(full);
  }

  @ParameterizedTest
  @EnumSource
  void shedsOnAConnectionThatWasServedBefore(Protocol protocol) {
    Client client = server.client(protocol);
    client.get("/app/hello").assertServed();
    holdAllWorkers(2);
    pool.reconfigure(LIMITED);

    assertShedAfterWaiting(client);
  }

  @Test
  void shedsOnTheConnectionWhoseOtherStreamsHoldTheWorkers() {
    setWorkers(2);
    Client client = server.client(HTTP2);
    var held = hold(client, "held", 2);
    pool.reconfigure(LIMITED);

    assertShedAfterWaiting(client);

    control.releaseAll();
    assertAllServed(held);
  }

  @Test
  void shedsWhileClientsStallInHeadsBodiesAndHandshakes() throws Exception {
    holdAllWorkers(2);
    pool.reconfigure(LIMITED);
    var bodies = new ArrayList<Wire>();
    for (int i = 0; i < 40; i++) {
      Wire body = i % 2 == 0 ? server.wire(server.plainPort) : server.secureWire();
      body.write(Wire.head("POST /app/echo?late", "Content-Length: 1000") + "a start");
      bodies.add(body);
      server.wire(server.plainPort).write("GET /app/hello?late HT");
      server.wire(server.tlsPort).startHandshake(i % 2 == 0 ? 0.5 : 1);
    }

    // First while the stalled clients wait, then once they have had their turn on the reserve.
    assertShedAfterWaiting(server.client(HTTP1));
    for (Wire body : bodies) {
      body.read().assertShed();
    }
    for (Protocol protocol : Protocol.values()) {
      assertShedAfterWaiting(server.client(protocol));
    }
  }

  @Test
  void shedsWhileManyRequestsWaitForAnotherApplicationToReload() throws Exception {
    control.deploy("/slow-to-stop");
    holdAllWorkers(2);
    pool.reconfigure(LIMITED);
    var reload =
        new FutureTask<Void>(
            () -> {
              control.reload("/slow-to-stop");
              return null;
            });
    Load.THREADS.execute(reload);
    awaitEvents(List.of("stopping"));
    var paused =
        new ArrayList<>(sendAll(server.client(HTTP1), "/slow-to-stop/hello", ids("a", 40)));
    paused.addAll(sendAll(server.client(HTTP2), "/slow-to-stop/hello", ids("b", 18)));

    for (Protocol protocol : Protocol.values()) {
      assertShedAfterWaiting(server.client(protocol));
    }

    control.release("stopping");
    assertAllShed(paused);
    // Jetty needs a worker to scan an application that starts.
    control.releaseAll();
    result(reload);
    control.undeploy("/slow-to-stop");
  }

  @Test
  void aNewLimitAppliesToRequestsThatAlreadyWait() {
    holdAllWorkers(1);
    var waiting = enqueue(server.client(HTTP1), "/app/hello", ids("waiting", 3));

    pool.reconfigure(LIMITED);

    assertAllShed(waiting);
  }

  @Test
  void aHealthProbeOnTheBridgeIsNotShed() {
    holdAllWorkers(1);
    pool.reconfigure(LIMITED);

    assertShedAfterWaiting(server.client(HTTP1));

    server.own(new Client(HTTP1, server.bridgePort)).get("/health").assertServed();
  }

  private void assertShedAfterWaiting(Client client) {
    long start = System.nanoTime();
    var replies = sendAll(client, "/app/hello", ids("late", 5));

    result(CompletableFuture.anyOf(replies.toArray(CompletableFuture<?>[]::new)));

    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(LIMIT);
    assertAllShed(replies);
    assertThat(events("late")).isEmpty();
  }
}
