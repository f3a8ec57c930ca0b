package io.eagerpool.it;

import static io.eagerpool.it.harness.Waiting.result;
import static org.assertj.core.api.Assertions.assertThat;

import io.eagerpool.it.harness.Client;
import io.eagerpool.it.harness.EchoClient;
import io.eagerpool.it.harness.Protocol;
import io.eagerpool.it.harness.Reply;
import io.eagerpool.it.harness.ServerTest;
import io.eagerpool.it.harness.Wire;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kind of work of a request under way, made ready while the only worker is held. */
abstract class AcceptedWork extends ServerTest {
  /** Holds the only worker with the request held-0, and puts the queue under pressure. */
  abstract void overload();

  /** Lets the pressure act on the work that is ready, which will report this many events. */
  abstract void endure(int events);

  @ParameterizedTest
  @EnumSource
  void asyncRequestsResume(Protocol protocol) {
    Client client = server.client(protocol);
    var ways = List.of("dispatch", "start", "complete");
    var replies = ways.stream().map(way -> client.send("/app/async-" + way + "?" + way)).toList();
    awaitEvents(ways);
    overload();

    ways.forEach(control::release);

    assertRunsOnceTheWorkerIsFree("dispatch resumed", "start resumed");
    assertAllServed(replies);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theRestOfABodyIsRead(boolean secure) throws Exception {
    Wire wire = secure ? server.secureWire() : server.wire(server.plainPort);
    wire.write(Wire.head("POST /app/upload?upload", "Content-Length: 10") + "first");
    awaitEvents(List.of("upload"));
    overload();

    wire.write("-rest");

    assertRunsOnceTheWorkerIsFree("upload resumed");
    assertThat(wire.read()).isEqualTo(new Reply(200, null, "10"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void webSocketMessagesAndClosesAreDelivered(boolean secure) throws Exception {
    EchoClient talking = server.webSocket(secure);
    EchoClient leaving = server.webSocket(secure);
    overload();

    talking.send("message");
    var closed = leaving.sendClose();

    assertRunsOnceTheWorkerIsFree("message", "socket closed");
    assertThat(talking.receive()).isEqualTo("message");
    assertThat(result(closed)).isEqualTo(1000);
  }

  private void assertRunsOnceTheWorkerIsFree(String... events) {
    endure(events.length);
    assertThat(control.getEvents()).doesNotContain(events);

    control.release("held-0");

    awaitEvents(List.of(events));
    control.releaseAll();
  }
}
