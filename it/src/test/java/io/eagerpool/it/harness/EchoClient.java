package io.eagerpool.it.harness;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A WebSocket to the test application's echo endpoint. */
public final class EchoClient implements AutoCloseable {
  private static final HttpClient HTTP = HttpClient.newBuilder().sslContext(Tls.CLIENT).build();

  private final BlockingQueue<String> received = new LinkedBlockingQueue<>();
  private final CompletableFuture<Integer> closed = new CompletableFuture<>();
  private final WebSocket socket;

  EchoClient(URI uri) {
    var listener =
        new WebSocket.Listener() {
          private final StringBuilder message = new StringBuilder();

          @Override
          public CompletionStage<?> onText(WebSocket socket, CharSequence part, boolean last) {
            message.append(part);
            if (last) {
              received.add(message.toString());
              message.setLength(0);
            }
            socket.request(1);
            return null;
          }

          @Override
          public CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
            closed.complete(status);
            return null;
          }
        };
    socket = Waiting.result(HTTP.newWebSocketBuilder().buildAsync(uri, listener));
  }

  public void send(String message) {
    Waiting.result(socket.sendText(message, true));
  }

  /** The next message, or null if none comes. */
  public String receive() throws InterruptedException {
    return received.poll(Waiting.PATIENCE.toSeconds(), TimeUnit.SECONDS);
  }

  /** Starts the closing handshake. The result is the status that the server answers with. */
  public CompletableFuture<Integer> sendClose() {
    Waiting.result(socket.sendClose(WebSocket.NORMAL_CLOSURE, ""));
    return closed;
  }

  @Override
  public void close() {
    socket.abort();
  }
}
