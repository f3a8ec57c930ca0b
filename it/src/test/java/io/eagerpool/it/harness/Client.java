package io.eagerpool.it.harness;

import java.util.concurrent.CompletableFuture;
import org.apache.hc.client5.http.async.methods.SimpleRequestBuilder;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpHost;

/** An HTTP client that speaks one protocol and never retries. */
public final class Client implements AutoCloseable {
  private final Protocol protocol;
  private final HttpHost host;
  private final Transport transport;

  public Client(Protocol protocol, int port) {
    this.protocol = protocol;
    host = new HttpHost(protocol.scheme, Ports.HOST, port);
    transport =
        switch (protocol) {
          case HTTP1, HTTP1_TLS -> new Transport.Http1();
          case HTTP2, HTTP2_TLS -> new Transport.Http2(host);
        };
  }

  public Reply get(String path) {
    return Waiting.result(send(path), protocol + " GET " + path);
  }

  public Reply post(String path, String body) {
    return Waiting.result(
        send(SimpleRequestBuilder.post().setBody(body, ContentType.TEXT_PLAIN), path));
  }

  /** Sends a GET, and does not wait for its answer. */
  public CompletableFuture<Reply> send(String path) {
    return send(SimpleRequestBuilder.get(), path);
  }

  CompletableFuture<Reply> send(SimpleRequestBuilder request, String path) {
    return transport
        .send(request.setHttpHost(host).setPath(path).build())
        .thenApply(response -> Reply.of(response, response.getBodyText()));
  }

  @Override
  public void close() {
    transport.close();
  }
}
