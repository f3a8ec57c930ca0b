package io.eagerpool.it;

import static io.eagerpool.it.harness.Protocol.HTTP1;
import static io.eagerpool.it.harness.Setup.WORKERS;
import static io.eagerpool.it.harness.Waiting.eventually;
import static io.eagerpool.it.harness.Waiting.result;
import static org.assertj.core.api.Assertions.assertThat;

import io.eagerpool.it.harness.Client;
import io.eagerpool.it.harness.Protocol;
import io.eagerpool.it.harness.ServerTest;
import io.eagerpool.it.harness.Wire;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

/** After an overload the server is as it was before. */
class RecoveryIT extends ServerTest {
  private static final int CLIENTS = 8;

  @Test
  void twentyThousandShedConnectionsLeaveNothingBehind() throws Exception {
    pool.reconfigure(Map.of("maxIdleTime", "200ms", "maxQueueSize", 10));
    // The first overload loads classes and fills the server's caches.
    overload(800);
    eventually(() -> assertThat(control.threads(WORKERS)).hasSize(setup.container().leases()));
    long descriptors = control.getDescriptors();
    long heap = control.liveHeap();
    int threads = control.threads("").size();

    overload(20_000);

    // The margins are for the control channel, and far below one descriptor or 500 bytes a client.
    eventually(() -> assertThat(control.getDescriptors()).isLessThan(descriptors + 10));
    eventually(() -> assertThat(control.threads("")).hasSizeLessThan(threads + 5));
    eventually(() -> assertThat(control.liveHeap()).isLessThan(heap + (4 << 20)));
    server.client(HTTP1).get("/app/hello").assertServed();
  }

  private void overload(int connections) throws Exception {
    control.reset();
    var held = holdAllWorkers(2);
    var waiting = sendAll(server.client(HTTP1), "/app/hello", ids("waiting", 10));
    awaitQueue(10);

    Callable<Void> client =
        () -> {
          for (int i = 0; i < connections / CLIENTS; i++) {
            visit(i);
          }
          return null;
        };
    var clients = Executors.newFixedThreadPool(CLIENTS);
    try {
      for (var visits : clients.invokeAll(Collections.nCopies(CLIENTS, client))) {
        result(visits);
      }
    } finally {
      clients.shutdownNow();
    }

    control.releaseAll();
    assertAllServed(held);
    assertAllServed(waiting);
    server.closeClients();
    server.awaitRest();
  }

  /** Most clients read their 503. Some leave without asking, and some without the answer. */
  private void visit(int number) throws Exception {
    try (var wire = new Wire(server.plainPort)) {
      switch (number % 10) {
        case 0 -> {}
        case 5 -> wire.write(Wire.head("GET /app/hello"));
        default -> wire.get("/app/hello").assertShed();
      }
    }
  }

  @Test
  void shedConnectionsGiveBackTheirSlotsUnderAConnectionLimit() throws Exception {
    holdAllWorkers(2);
    pool.reconfigure(Map.of("maxQueueSize", 0));
    for (int i = 0; i < 50; i++) {
      try (var wire = new Wire(server.limitedPort)) {
        wire.get("/app/hello").assertShed();
      }
    }

    pool.reconfigure(Map.of("maxQueueSize", -1, "maxThreads", 200));
    var six = hold(server.own(new Client(HTTP1, server.limitedPort)), "six", 6);

    control.releaseAll();
    assertAllServed(six);
  }

  @Test
  void waitersThatGaveUpLeaveNoConnectionOrTask() {
    holdAllWorkers(1);
    pool.reconfigure(Map.of("maxQueueSize", 100));
    var impatient = Arrays.stream(Protocol.values()).map(server::client).toList();
    impatient.forEach(client -> enqueue(client, "/app/hello", ids("gone", 2)));

    impatient.forEach(Client::close);
    control.releaseAll();

    pool.awaitValue("queueSize", 0);
    eventually(() -> assertThat(control.getConnections()).as("the holder's connection").isOne());
  }
}
