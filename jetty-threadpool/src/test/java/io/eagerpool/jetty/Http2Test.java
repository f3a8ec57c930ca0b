package io.eagerpool.jetty;

import static io.eagerpool.jetty.Rig.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpURI;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.http.MetaData;
import org.eclipse.jetty.http2.ErrorCode;
import org.eclipse.jetty.http2.api.Session;
import org.eclipse.jetty.http2.api.Stream;
import org.eclipse.jetty.http2.client.HTTP2Client;
import org.eclipse.jetty.http2.frames.DataFrame;
import org.eclipse.jetty.http2.frames.HeadersFrame;
import org.eclipse.jetty.http2.frames.ResetFrame;
import org.eclipse.jetty.http2.server.HTTP2CServerConnectionFactory;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.Invocable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** HTTP/2's execution strategy and its failures, while every worker is busy. */
class Http2Test {
  @RegisterExtension final Rig rig = new Rig();
  private final HTTP2CServerConnectionFactory h2c =
      new HTTP2CServerConnectionFactory(new HttpConfiguration());
  private final ServerConnector connector = rig.newConnector(new HttpConnectionFactory(), h2c);
  private final HTTP2Client client = new HTTP2Client();
  private final List<Integer> statuses = new CopyOnWriteArrayList<>();

  @BeforeEach
  void startClient() throws Exception {
    rig.server.setConnectors(new ServerConnector[] {connector});
    client.start();
  }

  @AfterEach
  void stopClient() throws Exception {
    client.stop();
  }

  @Test
  void streamsOfAFreshConnectionFillTheQueueExactly() throws Exception {
    rig.pool.setMaxQueueSize(5);
    rig.server.start();
    rig.saturate();
    Session session = connect();

    for (int i = 0; i < 8; i++) {
      open(session, true);
    }

    await(() -> statuses.size() == 3 && rig.pool.getQueueSize() == 5);
    assertThat(rig.handled).isEmpty();
    rig.release();
    await(() -> statuses.size() == 8);
    assertThat(statuses).containsExactly(503, 503, 503, 200, 200, 200, 200, 200);
  }

  @Test
  void aShedStreamIsAnsweredThoughItsBodyNeverComes() throws Exception {
    List<String> errors = new CopyOnWriteArrayList<>();
    rig.server.setErrorHandler((request, response, callback) -> !errors.add("error handler"));
    rig.pool.setMaxQueueSize(0);
    rig.server.start();
    rig.saturate();
    Session session = connect();

    for (int i = 0; i < 40; i++) {
      open(session, false);
    }

    await(() -> statuses.size() == 40 && session.getStreams().isEmpty());
    assertThat(statuses).containsOnly(503);
    assertThat(errors).isEmpty();
  }

  @Test
  void dataThatArrivedBeforeTheDemandWakesItsReadersWhenTheyAreEveryWorker() throws Exception {
    var arrived = new CountDownLatch(1);
    List<String> wokenOn = new CopyOnWriteArrayList<>();
    serve(
        (request, response, callback) -> {
          arrived.await();
          var woken = new CountDownLatch(1);
          request.demand(
              Invocable.from(
                  Invocable.InvocationType.NON_BLOCKING,
                  () -> {
                    wokenOn.add(Thread.currentThread().getName());
                    woken.countDown();
                  }));
          woken.await();
          rig.hold();
          callback.succeeded();
          return true;
        });
    Session session = connect();
    for (int i = 0; i < Rig.WORKERS; i++) {
      Stream stream = open(session, false);
      stream.data(new DataFrame(stream.getId(), ByteBuffer.allocate(10), true)).get();
    }
    await(() -> rig.handled.size() == Rig.WORKERS);
    rig.pool.setMaxQueueSize(0);
    open(session, true); // its answer shows that the frames before it have been parsed
    await(() -> statuses.contains(503));

    arrived.countDown();

    await(() -> wokenOn.size() == Rig.WORKERS);
    assertThat(wokenOn).allMatch(name -> name.endsWith("-selector"));
  }

  @Test
  void anIdleTimeoutFreesWorkersThatAllWaitForABody() throws Exception {
    List<IOException> timeouts = new CopyOnWriteArrayList<>();
    h2c.setStreamIdleTimeout(300);
    serve(
        (request, response, callback) -> {
          try {
            Content.Source.asInputStream(request).readAllBytes();
          } catch (IOException e) {
            timeouts.add(e);
          }
          rig.hold();
          callback.succeeded();
          return true;
        });
    Session session = connect();

    for (int i = 0; i < Rig.WORKERS; i++) {
      open(session, false);
    }

    await(() -> timeouts.size() == Rig.WORKERS);
  }

  @Test
  void resetsReachTheApplicationOnAFewThreadsThatAreNotTheReserve() throws Exception {
    int streams = 50;
    List<Thread> told = new CopyOnWriteArrayList<>();
    serve(
        (request, response, callback) -> {
          request.addFailureListener(
              failure -> {
                told.add(Thread.currentThread());
                callback.failed(failure);
              });
          return true;
        });
    Session session = connect();
    for (int i = 0; i < streams; i++) {
      open(session, true);
    }
    await(() -> rig.handled.size() == streams);
    rig.saturate();

    for (Stream stream : List.copyOf(session.getStreams())) {
      stream.reset(new ResetFrame(stream.getId(), ErrorCode.CANCEL_STREAM_ERROR.code)).get();
    }

    await(() -> told.size() == streams);
    assertThat(told).allMatch(thread -> thread.getName().matches("eagerpool-rig-urgent-[1-8]"));
  }

  private void serve(Request.Handler application) throws Exception {
    rig.server.setHandler(
        new Handler.Abstract() {
          @Override
          public boolean handle(Request request, Response response, Callback callback)
              throws Exception {
            rig.handled.add(request.getHttpURI().getPath());
            return application.handle(request, response, callback);
          }
        });
    rig.server.start();
  }

  private Session connect() throws Exception {
    var address = new InetSocketAddress(connector.getHost(), connector.getLocalPort());
    return client.connect(address, new Session.Listener() {}).get();
  }

  private Stream open(Session session, boolean whole) throws Exception {
    var request =
        new MetaData.Request(
            "POST", HttpURI.from("http://localhost/"), HttpVersion.HTTP_2, HttpFields.EMPTY);
    CompletableFuture<Stream> stream =
        session.newStream(
            new HeadersFrame(request, null, whole),
            new Stream.Listener() {
              @Override
              public void onHeaders(Stream stream, HeadersFrame frame) {
                statuses.add(((MetaData.Response) frame.getMetaData()).getStatus());
                stream.demand();
              }
            });
    return stream.get();
  }
}
