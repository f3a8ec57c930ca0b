package io.eagerpool.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.eagerpool.it.host.ControlMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs a class's tests against every server. Each test starts with an idle pool of at most 200
 * threads and no queue limits. It also fails if the server logs a stack trace, runs application
 * code on a service thread, or does not come to rest once the test's clients have gone.
 */
@ParameterizedClass(name = "{0}", allowZeroInvocations = true)
@MethodSource("setups")
@ExtendWith(SharedServers.class)
public abstract class ServerTest {
  @Parameter protected Setup setup;

  protected Server server;
  protected ControlMXBean control;
  protected Jolokia pool;

  protected static Stream<Setup> setups() {
    return Container.selected().map(Setup::standard);
  }

  /** The usual servers, and each Tomcat a second time with NIO2. */
  protected static Stream<Setup> setupsAndNio2() {
    return Stream.concat(
        setups(), setups().filter(setup -> setup.container().isTomcat()).map(Setup::withNio2));
  }

  /** The value of maxThreads that leaves this many threads for requests. */
  protected final int maxThreadsFor(int workers) {
    return workers + setup.container().leases();
  }

  protected final void setWorkers(int workers) {
    pool.reconfigure(Map.of("maxThreads", maxThreadsFor(workers)));
  }

  /** Sizes the pool for this many requests and blocks it with them: held-0, held-1 and so on. */
  protected final List<CompletableFuture<Reply>> holdAllWorkers(int workers) {
    setWorkers(workers);
    return hold(server.client(Protocol.HTTP1), "held", workers);
  }

  /** Blocks this many workers until their requests are released. */
  protected final List<CompletableFuture<Reply>> hold(Client client, String name, int count) {
    var replies = sendAll(client, "/app/hold", ids(name, count));
    awaitEvents(ids(name, count));
    return replies;
  }

  /** Queues a request for each id, each arriving after the one before it. */
  protected final List<CompletableFuture<Reply>> enqueue(
      Client client, String path, List<String> ids) {
    var replies = new ArrayList<CompletableFuture<Reply>>();
    long waiting = pool.read("queueSize");
    for (String id : ids) {
      replies.add(client.send(path + "?" + id));
      awaitQueue(++waiting);
    }
    return replies;
  }

  /** The size must last, since a server's own tasks pass through the queue on the way. */
  protected final void awaitQueue(long size) {
    Waiting.await()
        .during(Duration.ofMillis(30))
        .untilAsserted(() -> assertThat(pool.read("queueSize")).as("queueSize").isEqualTo(size));
  }

  protected final void awaitEvents(List<String> events) {
    Waiting.eventually(() -> assertThat(control.getEvents()).containsAll(events));
  }

  /** The application's events, in order, that start so. */
  protected final List<String> events(String prefix) {
    return control.getEvents().stream().filter(event -> event.startsWith(prefix)).toList();
  }

  protected static List<String> ids(String name, int count) {
    return IntStream.range(0, count).mapToObj(i -> name + "-" + i).toList();
  }

  protected static List<CompletableFuture<Reply>> sendAll(
      Client client, String path, List<String> ids) {
    return ids.stream().map(id -> client.send(path + "?" + id)).toList();
  }

  protected static void assertAllServed(List<CompletableFuture<Reply>> replies) {
    replies.forEach(reply -> Waiting.result(reply).assertServed());
  }

  protected static void assertAllShed(List<CompletableFuture<Reply>> replies) {
    replies.forEach(reply -> Waiting.result(reply).assertShed());
  }
}
