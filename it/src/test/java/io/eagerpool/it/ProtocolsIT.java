package io.eagerpool.it;

import static io.eagerpool.it.harness.Setup.WORKERS;
import static io.eagerpool.it.harness.Waiting.eventually;
import static io.eagerpool.it.harness.Waiting.result;
import static org.assertj.core.api.Assertions.assertThat;

import io.eagerpool.it.app.NonBlocking;
import io.eagerpool.it.harness.Client;
import io.eagerpool.it.harness.EchoClient;
import io.eagerpool.it.harness.Jolokia;
import io.eagerpool.it.harness.Load;
import io.eagerpool.it.harness.Protocol;
import io.eagerpool.it.harness.Reply;
import io.eagerpool.it.harness.ServerTest;
import io.eagerpool.it.harness.Setup;
import io.eagerpool.it.harness.Wire;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a server does on its own pool, it does on ours. Tomcat runs with NIO and with NIO2. */
class ProtocolsIT extends ServerTest {
  protected static Stream<Setup> setups() {
    return setupsAndNio2();
  }

  @ParameterizedTest
  @EnumSource
  void servesRequestsOnThePoolsWorkers(Protocol protocol) {
    long completed = pool.read("completedTasks");

    Reply reply = server.client(protocol).get("/app/hello");

    assertThat(reply).isEqualTo(new Reply(200, null, protocol.scheme + " " + protocol.version));
    assertThat(control.getApplicationThreads()).singleElement().asString().startsWith(WORKERS);
    eventually(() -> assertThat(pool.read("completedTasks")).isGreaterThan(completed));
  }

  @ParameterizedTest
  @EnumSource
  void growsToRunRequestsSideBySide(Protocol protocol) {
    var replies = hold(server.client(protocol), "held", 16);

    control.releaseAll();

    assertAllServed(replies);
    assertThat(control.getApplicationThreads()).hasSize(16);
  }

  @ParameterizedTest
  @EnumSource
  void readsAndWritesLargeBodies(Protocol protocol) {
    String body = String.join(" ", ids("word", 30_000));

    Reply reply = server.client(protocol).post("/app/echo", body);

    reply.assertServed();
    assertThat(reply.body().equals(body)).as("the body came back").isTrue();
  }

  @ParameterizedTest
  @EnumSource
  void readsAndWritesWithoutBlocking(Protocol protocol) {
    Client client = server.client(protocol);

    assertThat(client.post("/app/upload", "x".repeat(300_000)).body()).isEqualTo("300000");
    assertThat(client.get("/app/download").body().length()).isEqualTo(NonBlocking.DOWNLOAD_BYTES);
  }

  @ParameterizedTest
  @EnumSource
  void resumesAsyncRequests(Protocol protocol) {
    Client client = server.client(protocol);
    var ways = List.of("dispatch", "start", "complete");
    var replies = ways.stream().map(way -> client.send("/app/async-" + way + "?" + way)).toList();
    awaitEvents(ways);
    assertThat(replies).noneMatch(CompletableFuture::isDone);

    control.releaseAll();

    assertAllServed(replies);
    assertThat(control.getEvents()).contains("dispatch resumed", "start resumed");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void echoesWebSocketMessagesInOrder(boolean secure) throws Exception {
    EchoClient socket = server.webSocket(secure);

    ids("message", 50).forEach(socket::send);

    for (String message : ids("message", 50)) {
      assertThat(socket.receive()).isEqualTo(message);
    }
    assertThat(result(socket.sendClose())).isEqualTo(1000);
  }

  @Test
  void answersPipelinedRequestsInOrder() throws Exception {
    Wire wire = server.wire(server.plainPort);

    wire.write(Wire.head("GET /app/hello?first") + Wire.head("GET /app/hello?second"));

    wire.read().assertServed();
    wire.read().assertServed();
    assertThat(control.getEvents()).containsExactly("first", "second");
  }

  @Test
  void losesNoRequestWhileResizedAndRenewedUnderLoad() {
    var clients = Arrays.stream(Protocol.values()).map(server::client).toList();
    // NIO2 completes a blocking write on another worker, so it locks up on any pool that is full.
    int spare = setup.nio2() ? 50 : 0;
    try (var load = new Load(clients, 4, "/app/hello")) {
      for (int workers : new int[] {4, 100, 5, 30, 4, 200}) {
        setWorkers(workers + spare);
        load.awaitProgress();
        Jolokia.value(pool.exec("renewThreads"));
        load.awaitProgress();
      }
    }
  }
}
