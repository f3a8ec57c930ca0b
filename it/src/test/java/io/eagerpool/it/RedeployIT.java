package io.eagerpool.it;

import static io.eagerpool.it.harness.Protocol.HTTP1;
import static io.eagerpool.it.harness.Setup.WORKERS;
import static io.eagerpool.it.harness.Waiting.await;
import static io.eagerpool.it.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.eagerpool.it.harness.EchoClient;
import io.eagerpool.it.harness.Jolokia;
import io.eagerpool.it.harness.Load;
import io.eagerpool.it.harness.Protocol;
import io.eagerpool.it.harness.ServerTest;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** When an application stops, the threads that may have run its code are replaced. */
class RedeployIT extends ServerTest {
  private static final String OTHER = "/other";

  @Test
  void replacesAll200ThreadsAndABusyOneWhenItsRequestEnds() throws Exception {
    control.deploy(OTHER);
    var spike = holdAllWorkers(200);
    List<Long> old = control.threads(WORKERS);
    assertThat(old).hasSizeGreaterThanOrEqualTo(200);
    ids("held", 199).forEach(control::release);
    pool.awaitValue("busyThreads", 1);
    long renewed = pool.read("renewedThreads");

    control.undeploy(OTHER);

    // Jetty's acceptors and selectors may stay, as they run no application code.
    int leases = setup.container().leases();
    eventually(() -> assertThat(survivors(old)).hasSizeBetween(1, 1 + leases));
    control.releaseAll();
    assertAllServed(spike);
    eventually(() -> assertThat(survivors(old)).hasSizeLessThanOrEqualTo(leases));
    assertThat(pool.read("renewedThreads")).isGreaterThanOrEqualTo(renewed + 200);
  }

  private List<Long> survivors(List<Long> threads) {
    return control.threads(WORKERS).stream().filter(threads::contains).toList();
  }

  @Test
  void failsNoRequestOfAnotherApplication() throws Exception {
    var clients = Arrays.stream(Protocol.values()).map(server::client).toList();
    EchoClient socket = server.webSocket(false);
    pool.reconfigure(Map.of("minSpareThreads", 25));

    try (var load = new Load(clients, 2, "/app/hello")) {
      for (String round : ids("round", 5)) {
        control.deploy(OTHER);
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
