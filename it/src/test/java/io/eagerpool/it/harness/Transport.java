package io.eagerpool.it.harness;

import java.util.concurrent.CompletableFuture;
import org.apache.hc.client5.http.async.methods.SimpleHttpRequest;
import org.apache.hc.client5.http.async.methods.SimpleHttpResponse;
import org.apache.hc.client5.http.async.methods.SimpleRequestProducer;
import org.apache.hc.client5.http.async.methods.SimpleResponseConsumer;
import org.apache.hc.client5.http.config.TlsConfig;
import org.apache.hc.client5.http.impl.async.CloseableHttpAsyncClient;
import org.apache.hc.client5.http.impl.async.HttpAsyncClients;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.concurrent.FutureCallback;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http2.HttpVersionPolicy;
import org.apache.hc.core5.http2.impl.nio.bootstrap.H2MultiplexingRequester;
import org.apache.hc.core5.http2.impl.nio.bootstrap.H2MultiplexingRequesterBootstrap;
import org.apache.hc.core5.http2.nio.command.PingCommand;
import org.apache.hc.core5.http2.nio.support.BasicPingHandler;
import org.apache.hc.core5.http2.ssl.H2ClientTlsStrategy;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.reactor.Command;
import org.apache.hc.core5.reactor.IOReactorConfig;
import org.apache.hc.core5.reactor.IOSession;
import org.apache.hc.core5.util.Timeout;

/** The connections under a {@link Client}. */
@SuppressWarnings("FutureReturnValueIgnored") // Callbacks pass on every outcome.
interface Transport {
  IOReactorConfig ONE_THREAD = IOReactorConfig.custom().setIoThreadCount(1).build();

  CompletableFuture<SimpleHttpResponse> send(SimpleHttpRequest request);

  void close();

  private static <T> FutureCallback<T> completing(CompletableFuture<T> future) {
    return new FutureCallback<>() {
      @Override
      public void completed(T result) {
        future.complete(result);
      }

      @Override
      public void failed(Exception failure) {
        future.completeExceptionally(failure);
      }

      @Override
      public void cancelled() {
        future.cancel(false);
      }
    };
  }

  /** A connection for each open request. Idle ones are reused. */
  final class Http1 implements Transport {
    private static final int MAX_CONNECTIONS = 500;

    private final CloseableHttpAsyncClient client =
        HttpAsyncClients.custom()
            .setIOReactorConfig(ONE_THREAD)
            .setConnectionManager(
                PoolingAsyncClientConnectionManagerBuilder.create()
                    .setTlsStrategy(new DefaultClientTlsStrategy(Tls.CLIENT))
                    .setDefaultTlsConfig(
                        TlsConfig.custom().setVersionPolicy(HttpVersionPolicy.FORCE_HTTP_1).build())
                    .setMaxConnTotal(MAX_CONNECTIONS)
                    .setMaxConnPerRoute(MAX_CONNECTIONS)
                    .build())
            .disableAutomaticRetries()
            .build();

    Http1() {
      client.start();
    }

    @Override
    public CompletableFuture<SimpleHttpResponse> send(SimpleHttpRequest request) {
      var response = new CompletableFuture<SimpleHttpResponse>();
      client.execute(request, completing(response));
      return response;
    }

    @Override
    public void close() {
      client.close(CloseMode.IMMEDIATE);
    }
  }

  /** All streams on one connection, which the first request opens. */
  final class Http2 implements Transport {
    private static final int PINGS = 4;

    private final H2MultiplexingRequester requester =
        H2MultiplexingRequesterBootstrap.bootstrap()
            .setIOReactorConfig(ONE_THREAD)
            .setTlsStrategy(new H2ClientTlsStrategy(Tls.CLIENT))
            .create();
    private final HttpHost host;
    private CompletableFuture<IOSession> connection;

    Http2(HttpHost host) {
      this.host = host;
      requester.start();
    }

    @Override
    public CompletableFuture<SimpleHttpResponse> send(SimpleHttpRequest request) {
      return connect().thenCompose(session -> exchange(request));
    }

    /**
     * Just after the preface, Tomcat can parse a connection's frames on two threads at once, on its
     * own pool too. That broke about one in 500 bursts of requests, so pings go first.
     */
    private synchronized CompletableFuture<IOSession> connect() {
      if (connection == null) {
        var opened = new CompletableFuture<IOSession>();
        requester.getConnPool().getSession(host, Timeout.DISABLED, completing(opened));
        connection = opened;
        for (int i = 0; i < PINGS; i++) {
          connection = connection.thenCompose(Http2::ping);
        }
      }
      return connection;
    }

    private static CompletableFuture<IOSession> ping(IOSession session) {
      var answered = new CompletableFuture<IOSession>();
      var ping = new PingCommand(new BasicPingHandler(pong -> answered.complete(session)));
      session.enqueue(ping, Command.Priority.NORMAL);
      return answered;
    }

    private CompletableFuture<SimpleHttpResponse> exchange(SimpleHttpRequest request) {
      var response = new CompletableFuture<SimpleHttpResponse>();
      requester.execute(
          SimpleRequestProducer.create(request),
          SimpleResponseConsumer.create(),
          Timeout.DISABLED,
          completing(response));
      return response;
    }

    @Override
    public void close() {
      requester.close(CloseMode.IMMEDIATE);
    }
  }
}
