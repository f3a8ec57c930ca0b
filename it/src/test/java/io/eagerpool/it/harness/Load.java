package io.eagerpool.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Requests that follow one another, in several lines at once, until the first one fails. */
public final class Load implements AutoCloseable {
  /** A thread for each task, as the common pool has too few for clients that block. */
  public static final Executor THREADS = task -> new Thread(task, "client").start();

  private final AtomicLong served = new AtomicLong();
  private final List<CompletableFuture<Void>> lines;
  private volatile boolean stopped;

  public Load(List<Client> clients, int linesEach, String path) {
    lines =
        clients.stream()
            .flatMap(client -> Stream.generate(() -> client).limit(linesEach))
            .map(client -> CompletableFuture.runAsync(() -> run(client, path), THREADS))
            .toList();
  }

  private void run(Client client, String path) {
    while (!stopped) {
      client.get(path).assertServed();
      served.incrementAndGet();
    }
  }

  /** Waits until some more requests have been served. */
  public void awaitProgress() {
    long target = served.get() + 5L * lines.size();
    Waiting.eventually(() -> assertThat(served).hasValueGreaterThan(target));
  }

  /** Stops, and fails if any request did. */
  @Override
  public void close() {
    stopped = true;
    lines.forEach(Waiting::result);
  }
}
