package io.eagerpool.it;

import static io.eagerpool.it.harness.Waiting.result;
import static java.util.stream.Collectors.partitioningBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.eagerpool.it.harness.Client;
import io.eagerpool.it.harness.EchoClient;
import io.eagerpool.it.harness.Load;
import io.eagerpool.it.harness.Protocol;
import io.eagerpool.it.harness.Reply;
import io.eagerpool.it.harness.ServerTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests race both limits on every protocol at once, among WebSocket and async traffic. */
class MixedOverloadIT extends ServerTest {
  private static final int LINES_EACH = 8;
  private static final int REQUESTS_EACH = 40;
  private static final List<String> PATHS =
      List.of("work", "async-dispatch", "work", "async-start");

  private record Outcome(String id, Reply reply) {}

  @ParameterizedTest
  @ValueSource(strings = {"abort", "discard-oldest"})
  void eachRequestIsServedOnceOrShedAndCounted(String policy) throws Exception {
    EchoClient socket = server.webSocket(false);
    control.releaseAll();
    setWorkers(2);
    pool.reconfigure(Map.of("maxQueueSize", 8, "maxQueueTime", "15ms", "rejectionPolicy", policy));
    long shedBefore = shed();

    var lines = new ArrayList<CompletableFuture<List<Outcome>>>();
    for (Protocol protocol : Protocol.values()) {
      Client client = server.client(protocol);
      for (String line : ids("request-" + protocol, LINES_EACH)) {
        lines.add(CompletableFuture.supplyAsync(() -> run(client, line), Load.THREADS));
      }
    }
    for (String message : ids("message", 50)) {
      socket.send(message);
      assertThat(socket.receive()).isEqualTo(message);
    }
    var byServed =
        lines.stream()
            .flatMap(line -> result(line).stream())
            .collect(partitioningBy(outcome -> outcome.reply().status() == 200));

    assertThat(byServed.get(false)).isNotEmpty().allSatisfy(shed -> shed.reply().assertShed());
    assertThat(shed() - shedBefore).as("shed counters").isEqualTo(byServed.get(false).size());
    assertThat(events("request"))
        .filteredOn(event -> !event.endsWith("resumed"))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(byServed.get(true).stream().map(Outcome::id).toList());
  }

  private static List<Outcome> run(Client client, String line) {
    var outcomes = new ArrayList<Outcome>();
    for (String id : ids(line, REQUESTS_EACH)) {
      String path = PATHS.get(outcomes.size() % PATHS.size());
      outcomes.add(new Outcome(id, client.get("/app/" + path + "?" + id)));
    }
    return outcomes;
  }

  private long shed() {
    return pool.read("shedQueueFull") + pool.read("shedQueueTime");
  }
}
