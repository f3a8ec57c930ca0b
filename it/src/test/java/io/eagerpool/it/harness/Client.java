package io.eagerpool.it.harness;

import java.util.concurrent.CompletableFuture;
import org.apache.hc.client5.http.async.methods.SimpleHttpResponse;
import org.apache.hc.client5.http.async.methods.SimpleRequestBuilder;
import org.apache.hc.client5.http.config.TlsConfig;
import org.apache.hc.client5.http.impl.async.CloseableHttpAsyncClient;
import org.apache.hc.client5.http.impl.async.HttpAsyncClients;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.concurrent.FutureCallback;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http2.HttpVersionPolicy;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.reactor.IOReactorConfig;

/**
 * An HTTP client that speaks one protocol and never retries. It reuses idle HTTP/1.1 connections,
 * and puts all HTTP/2 streams on one connection.
 */
public final class Client implements AutoCloseable {
  private static final int MAX_CONNECTIONS = 500;

  private final CloseableHttpAsyncClient client;
  private final Protocol protocol;
  private final HttpHost host;

  public Client(Protocol protocol, int port) {
    this.protocol = protocol;
    host = new HttpHost(protocol.scheme, Ports.HOST, port);
    var reactor = IOReactorConfig.custom().setIoThreadCount(1).build();
    var tls = new DefaultClientTlsStrategy(Tls.CLIENT);
    client =
        switch (protocol) {
          case HTTP2, HTTP2_TLS ->
              HttpAsyncClients.customHttp2()
                  .setIOReactorConfig(reactor)
                  .setTlsStrategy(tls)
                  .disableAutomaticRetries()
                  .build();
          case HTTP1, HTTP1_TLS ->
              HttpAsyncClients.custom()
                  .setIOReactorConfig(reactor)
                  .setConnectionManager(
                      PoolingAsyncClientConnectionManagerBuilder.create()
                          .setTlsStrategy(tls)
                          .setDefaultTlsConfig(
                              TlsConfig.custom()
                                  .setVersionPolicy(HttpVersionPolicy.FORCE_HTTP_1)
                                  .build())
                          .setMaxConnTotal(MAX_CONNECTIONS)
                          .setMaxConnPerRoute(MAX_CONNECTIONS)
                          .build())
                  .disableAutomaticRetries()
                  .build();
        };
    client.start();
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

  @SuppressWarnings("FutureReturnValueIgnored") // The callback passes on every outcome.
  CompletableFuture<Reply> send(SimpleRequestBuilder request, String path) {
    var reply = new CompletableFuture<Reply>();
    client.execute(
        request.setHttpHost(host).setPath(path).build(),
        new FutureCallback<>() {
          @Override
          public void completed(SimpleHttpResponse response) {
            reply.complete(Reply.of(response, response.getBodyText()));
          }

          @Override
          public void failed(Exception failure) {
            reply.completeExceptionally(failure);
          }

          @Override
          public void cancelled() {
            reply.cancel(false);
          }
        });
    return reply;
  }

  @Override
  public void close() {
    client.close(CloseMode.IMMEDIATE);
  }
}
