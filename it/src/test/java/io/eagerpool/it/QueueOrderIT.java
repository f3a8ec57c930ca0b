package io.eagerpool.it;

import static io.eagerpool.it.harness.Protocol.HTTP1;
import static io.eagerpool.it.harness.Waiting.await;
import static io.eagerpool.it.harness.Waiting.result;
import static org.assertj.core.api.Assertions.assertThat;

import io.eagerpool.it.harness.Client;
import io.eagerpool.it.harness.Reply;
import io.eagerpool.it.harness.ServerTest;
import io.eagerpool.it.harness.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The order in which one worker takes waiting requests. */
class QueueOrderIT extends ServerTest {
  @ParameterizedTest
  @ValueSource(strings = {"-1", "1m"})
  void aBurstThatDrainsInTimeKeepsItsOrder(String maxQueueTime) {
    pool.reconfigure(Map.of("maxQueueTime", maxQueueTime));
    holdAllWorkers(1);
    var waiting = enqueue(server.client(HTTP1), "/app/hello", ids("waiting", 8));

    control.releaseAll();

    assertAllServed(waiting);
    assertThat(events("waiting")).isEqualTo(ids("waiting", 8));
  }

  @Test
  void aStandingQueueIsServedNewestFirst() {
    holdAllWorkers(1);
    pool.reconfigure(Map.of("maxQueueTime", "2s"));
    Client client = server.client(HTTP1);

    // The queue stands once its first request expires while later ones still wait.
    var sent = new ArrayList<CompletableFuture<Reply>>();
    await()
        .pollInterval(Duration.ofMillis(100))
        .until(
            () -> {
              sent.add(client.send("/app/hello?waiting-" + sent.size()));
              return sent.get(0).isDone();
            });
    result(sent.get(0)).assertShed();
    control.releaseAll();
    sent.forEach(Waiting::result);

    // The last request may have arrived after the worker came free, and so may fall anywhere.
    var served = new ArrayList<>(events("waiting"));
    served.remove("waiting-" + (sent.size() - 1));
    var newestFirst = new ArrayList<>(ids("waiting", sent.size()));
    Collections.reverse(newestFirst);
    newestFirst.retainAll(served);
    assertThat(served).hasSizeGreaterThan(1).isEqualTo(newestFirst);
  }
}
