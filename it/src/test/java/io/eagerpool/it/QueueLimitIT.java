package io.eagerpool.it;

import static io.eagerpool.it.harness.Protocol.HTTP1;
import static io.eagerpool.it.harness.Waiting.eventually;
import static io.eagerpool.it.harness.Waiting.result;
import static org.assertj.core.api.Assertions.assertThat;

import io.eagerpool.it.harness.Client;
import io.eagerpool.it.harness.Jolokia;
import io.eagerpool.it.harness.Protocol;
import io.eagerpool.it.harness.ServerTest;
import io.eagerpool.it.harness.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A new request past maxQueueSize gets a 503. */
class QueueLimitIT extends ServerTest {
  @ParameterizedTest
  @EnumSource
  void fiveRequestsWaitAndTheSixthIsShed(Protocol protocol) {
    holdAllWorkers(2);
    pool.reconfigure(Map.of("maxQueueSize", 5));
    Client client = server.client(protocol);
    var waiting = enqueue(client, "/app/hello", ids("waiting", 5));
    long full = pool.read("shedQueueFull");
    long late = pool.read("shedQueueTime");

    client.get("/app/hello?sixth-" + protocol).assertShed();

    assertThat(waiting).noneMatch(CompletableFuture::isDone);
    pool.awaitValue("shedQueueFull", full + 1);
    assertThat(pool.read("shedQueueTime")).isEqualTo(late);
    eventually(
        () ->
            assertThat(server.accessLog())
                .anyMatch(line -> line.matches("503 GET \\S*sixth-" + protocol + " .*")));
    control.releaseAll();
    assertAllServed(waiting);
    assertThat(events("sixth")).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aClientThatWasShedIsServedOnceThereIsRoom(Protocol protocol) {
    var held = holdAllWorkers(1);
    pool.reconfigure(Map.of("maxQueueSize", 0));
    Client client = server.client(protocol);
    client.get("/app/hello").assertShed();

    control.releaseAll();
    assertAllServed(held);
    setWorkers(10);

    client.get("/app/hello").assertServed();
  }

  @Test
  void theLimitMovesWhileRequestsWait() {
    holdAllWorkers(1);
    Client client = server.client(HTTP1);
    pool.reconfigure(Map.of("maxQueueSize", 1));
    var waiting = new ArrayList<>(enqueue(client, "/app/hello", ids("first", 1)));
    client.get("/app/hello").assertShed();

    pool.reconfigure(Map.of("maxQueueSize", 3));
    waiting.addAll(enqueue(client, "/app/hello", ids("second", 2)));
    client.get("/app/hello").assertShed();

    pool.reconfigure(Map.of("maxQueueSize", -1));
    waiting.addAll(enqueue(client, "/app/hello", ids("third", 2)));
    control.releaseAll();
    assertAllServed(waiting);
  }

  @Test
  void aShrunkenQueueDropsNothingAndAdmitsNothing() {
    holdAllWorkers(1);
    pool.reconfigure(Map.of("maxQueueSize", 100));
    var waiting = sendAll(server.client(HTTP1), "/app/hello", ids("waiting", 80));
    awaitQueue(80);

    pool.reconfigure(Map.of("maxQueueSize", 10));

    server.client(HTTP1).get("/app/hello").assertShed();
    control.releaseAll();
    assertAllServed(waiting);
  }

  @ParameterizedTest
  @EnumSource
  void discardOldestShedsTheLongestWaiter(Protocol protocol) {
    holdAllWorkers(1);
    pool.reconfigure(Map.of("maxQueueSize", 3, "rejectionPolicy", "discard-oldest"));
    Client client = server.client(protocol);
    var waiting = enqueue(client, "/app/hello", ids("waiting", 3));

    var newest = client.send("/app/hello?newest");

    result(waiting.get(0)).assertShed();
    control.releaseAll();
    assertAllServed(List.of(waiting.get(1), waiting.get(2), newest));
    assertThat(events("waiting")).containsExactly("waiting-1", "waiting-2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"caller-runs", "discard"})
  void policiesThatWouldHarmAServerAreRefused(String policy) {
    assertThat(Jolokia.error(pool.write("rejectionPolicy", policy)))
        .contains("rejectionPolicy", policy, "server");
    assertThat(pool.attributes().get("rejectionPolicy").asText()).isEqualTo("abort");
  }

  @Test
  void aRequestWithABodyIsShedWithoutReachingTheApplication() throws Exception {
    holdAllWorkers(1);
    pool.reconfigure(Map.of("maxQueueSize", 0));
    Wire sent = server.wire(server.plainPort);
    Wire expecting = server.wire(server.plainPort);

    sent.write(Wire.head("POST /app/echo?post-sent", "Content-Length: 4") + "body");
    expecting.write(
        Wire.head("POST /app/echo?post-held", "Content-Length: 4", "Expect: 100-continue"));

    sent.read().assertShed();
    expecting.read().assertShed();
    assertThat(events("post")).isEmpty();
  }

  @Test
  void aWebSocketUpgradeIsANewRequest() throws Exception {
    holdAllWorkers(1);
    pool.reconfigure(Map.of("maxQueueSize", 0));
    Wire wire = server.wire(server.plainPort);

    wire.write(
        Wire.head(
            "GET /app/socket",
            "Connection: Upgrade",
            "Upgrade: websocket",
            "Sec-WebSocket-Version: 13",
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA=="));

    wire.read().assertShed();
  }
}
