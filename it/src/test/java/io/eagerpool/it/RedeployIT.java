package io.eagerpool.it;

import static io.eagerpool.it.harness.Protocol.HTTP1;
import static io.eagerpool.it.harness.Waiting.await;
import static io.eagerpool.it.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.eagerpool.it.harness.EchoClient;
import io.eagerpool.it.harness.Jolokia;
import io.eagerpool.it.harness.Load;
import io.eagerpool.it.harness.Protocol;
import io.eagerpool.it.harness.ServerTest;
import io.eagerpool.it.harness.Setup;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** When an application stops, the threads that may have run its code are replaced. */
class RedeployIT extends ServerTest {
  private static final String OTHER = "/other";

  protected static Stream<Setup> setups() {
    return setupsAndNio2();
  }

  @Test
  void replacesAll200ThreadsAndABusyOneWhenItsRequestEnds() throws Exception {
    control.deploy(OTHER);
    var spike = holdAllWorkers(200);
    assertThat(survivors()).hasSize(200);
    ids("held", 199).forEach(control::release);
    pool.awaitValue("busyThreads", 1);
    long renewed = pool.read("renewedThreads");

    control.undeploy(OTHER);

    eventually(() -> assertThat(survivors()).hasSize(1));
    control.releaseAll();
    assertAllServed(spike);
    eventually(() -> assertThat(survivors()).isEmpty());
    assertThat(pool.read("renewedThreads")).isGreaterThanOrEqualTo(renewed + 200);
  }

  /** The live threads that have run application code. */
  private List<String> survivors() {
    return control.threads("").stream().filter(control.getApplicationThreads()::contains).toList();
  }

  @Test
  void failsNoRequestOfAnotherApplication() throws Exception {
    var clients = Arrays.stream(Protocol.values()).map(server::client).toList();
    EchoClient socket = server.webSocket(false);
    pool.reconfigure(Map.of("minSpareThreads", 25));

    try (var load = new Load(clients, 2, "/app/hello")) {
      for (String round : ids("round", 3)) {
        control.deploy(OTHER);
        server.client(HTTP1).get(OTHER + "/hello").assertServed();
        control.reload(OTHER);
        server.client(HTTP1).get(OTHER + "/hello").assertServed();
        control.undeploy(OTHER);

        load.awaitProgress();
        socket.send(round);
        assertThat(socket.receive()).isEqualTo(round);
      }
    }
  }

  @Test
  void freesALeakingApplicationOnEachOf20Redeployments() throws Exception {
    // Spare threads are started by the threads they replace, which is how an inherited value lives
    // on.
    pool.reconfigure(Map.of("minSpareThreads", 25));

    var protocols = List.of(Protocol.values());
    for (int round = 0; round < 20; round++) {
      deployLeakAndUndeploy(protocols.get(round % protocols.size()));

      await().alias("collected in round " + round).until(() -> control.collectLoader(OTHER));
    }
  }

  @Test
  void withRenewalOffTheLeakStaysUntilThreadsAreRenewed() throws Exception {
    pool.reconfigure(Map.of("threadRenewalDelay", -1));

    deployLeakAndUndeploy(HTTP1);
    // Jetty's selector remembers its last connection, and so that context, until the next one.
    server.client(HTTP1).get("/app/hello").assertServed();

    assertThat(control.collectLoader(OTHER)).as("collected").isFalse();
    pool.reconfigure(Map.of("threadRenewalDelay", 0));
    Jolokia.value(pool.exec("renewThreads"));
    await().until(() -> control.collectLoader(OTHER));
  }

  private void deployLeakAndUndeploy(Protocol protocol) throws Exception {
    control.deploy(OTHER);
    assertAllServed(sendAll(server.client(protocol), OTHER + "/leak", ids("leak", 10)));
    // On Jetty an open connection keeps its last context reachable, whatever the pool does.
    server.closeClients();
    server.awaitRest();
    control.undeploy(OTHER);
  }
}
