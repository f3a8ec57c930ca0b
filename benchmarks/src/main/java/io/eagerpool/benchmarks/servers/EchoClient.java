package io.eagerpool.benchmarks.servers;

import io.eagerpool.benchmarks.report.Sample;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A WebSocket that times one message after another. */
final class EchoClient implements WebSocket.Listener {
  private static final HttpClient CLIENT = HttpClient.newHttpClient();

  private final Semaphore echoes = new Semaphore(0);

  /** Connects now, and then times messages for so many seconds. A lost one counts as that long. */
  static CompletableFuture<Sample> start(String url, int seconds) {
    var client = new EchoClient();
    WebSocket socket = CLIENT.newWebSocketBuilder().buildAsync(URI.create(url), client).join();
    return CompletableFuture.supplyAsync(
        () -> client.time(socket, seconds), task -> new Thread(task).start());
  }

  private Sample time(WebSocket socket, int seconds) {
    var millis = new Sample();
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
    try {
      for (long sent = System.nanoTime(); sent - end < 0; sent = System.nanoTime()) {
        var unused = socket.sendText("ping", true);
        boolean echoed = echoes.tryAcquire(seconds, TimeUnit.SECONDS);
        millis.add(echoed ? (System.nanoTime() - sent) / 1e6 : seconds * 1e3);
        Thread.sleep(20);
      }
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    } finally {
      socket.abort();
    }
    return millis;
  }

  @Override
  public @Nullable CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
    echoes.release();
    socket.request(1);
    return null;
  }
}
