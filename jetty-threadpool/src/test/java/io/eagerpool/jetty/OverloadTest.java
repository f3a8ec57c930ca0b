package io.eagerpool.jetty;

import static io.eagerpool.jetty.Rig.await;
import static io.eagerpool.jetty.Rig.request;
import static io.eagerpool.jetty.Rig.status;
import static io.eagerpool.jetty.Rig.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.jetty.http.HttpTester;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.ProxyConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** How HTTP/1 is sorted while every worker is busy. */
class OverloadTest {
  @RegisterExtension final Rig rig = new Rig();
  private final EagerThreadPool pool = rig.pool;

  @Test
  void onlyWholeRequestsTakeAPlaceInTheQueue() throws Exception {
    pool.setMaxQueueSize(1);
    rig.server.start();
    Socket used = rig.send("/");
    assertThat(status(used)).isEqualTo(200);
    rig.saturate();

    used.close();
    rig.connect(rig.connector).close();
    Socket partial = write(rig.connect(rig.connector), "GET /partial HTTP/1.1\r\n");
    await(() -> bytesRead().equals(List.of(23L)));
    Socket waiter = rig.send("/waiter");
    rig.awaitWaiting(1);

    assertThat(status(write(partial, "Host: localhost\r\n\r\n"))).isEqualTo(503);
    rig.release();
    assertThat(status(waiter)).isEqualTo(200);
    assertThat(rig.handled).containsExactly("/", "/waiter");
  }

  @Test
  void the503IsLoggedKeepsTheConnectionAndMeetsNoErrorHandler() throws Exception {
    List<String> seen = new CopyOnWriteArrayList<>();
    rig.server.setRequestLog((request, response) -> seen.add("log " + response.getStatus()));
    rig.server.setErrorHandler((request, response, callback) -> !seen.add("error handler"));
    pool.setProperty("maxQueueTime", "20ms");
    rig.server.start();
    rig.saturate();
    Socket socket = rig.send("/");

    HttpTester.Response first = Rig.response(socket);

    assertThat(first.getStatus()).isEqualTo(503);
    assertThat(first.get("Retry-After")).isEqualTo("1");
    assertThat(status(write(socket, request("/")))).isEqualTo(503);
    await(() -> seen.equals(List.of("log 503", "log 503")));
    assertThat(pool.statistics().shedQueueTime()).isEqualTo(2);
  }

  @Test
  void aShedRequestWithAnUnsentBodyEndsItsConnection() throws Exception {
    pool.setMaxQueueSize(0);
    rig.server.start();
    rig.saturate();

    for (String more : List.of("", "Expect: 100-continue\r\n")) {
      Socket socket = rig.connect(rig.connector);
      write(socket, "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n" + more + "\r\n");
      HttpTester.Response response = Rig.response(socket);
      assertThat(response.getStatus()).isEqualTo(503);
      assertThat(response.get("Connection")).isEqualTo("close");
      socket.close();
    }

    await(() -> rig.connector.getConnectedEndPoints().isEmpty() && pool.getQueueSize() == 0);
  }

  @Test
  void aRequestThatWaitedIsHandledAsAnyOther() throws Exception {
    rig.server.setDefaultHandler(
        new Handler.Abstract() {
          @Override
          public boolean handle(Request request, Response response, Callback callback) {
            if (request.getHttpURI().getQuery() == null) {
              return false;
            }
            response.setStatus(418);
            callback.succeeded();
            return true;
          }
        });
    rig.server.start();
    rig.saturate();
    Socket throwing = rig.send("/throw");
    Socket unhandled = rig.send("/nowhere");
    Socket defaulted = rig.send("/nowhere?default");
    rig.awaitWaiting(3);

    rig.release();

    assertThat(status(throwing)).isEqualTo(500);
    assertThat(status(unhandled)).isEqualTo(404);
    assertThat(status(defaulted)).isEqualTo(418);
    assertThat(status(write(defaulted, request("/next")))).isEqualTo(200);
    assertThat(rig.handlers).allMatch(thread -> thread.getName().matches("rig-\\d+"));
  }

  @Test
  void withNoLimitAKeptAliveConnectionStillClosesWhileEveryWorkerHangs() throws Exception {
    rig.server.start();
    Socket socket = rig.send("/");
    status(socket);
    rig.saturate();

    socket.close();

    await(() -> rig.connector.getConnectedEndPoints().isEmpty());
    assertThat(pool.getBusyThreads()).isEqualTo(Rig.WORKERS);
  }

  @Test
  void aLimitSetLiveReachesAKeepAliveRequestThatAlreadyWaits() throws Exception {
    rig.server.start();
    Socket socket = rig.send("/");
    status(socket);
    await(() -> pool.getBusyThreads() == 0);
    rig.saturate();
    write(socket, request("/late"));
    await(() -> pool.getQueueSize() == 1);

    pool.setMaxQueueTime(1);

    assertThat(status(socket)).isEqualTo(503);
    assertThat(rig.handled).containsExactly("/");
  }

  @Test
  void aHigherMaximumStartsTheWaitersBeforeALaterRequest() throws Exception {
    pool.setMaxQueueSize(100);
    rig.server.start();
    rig.saturate();
    for (int i = 0; i < 8; i++) {
      rig.send("/hold");
    }
    Socket later = rig.connect(rig.connector);
    await(() -> rig.connector.getConnectedEndPoints().size() == 9);
    rig.awaitWaiting(8);

    pool.setMaxThreads(pool.getMaxThreads() + 8);
    write(later, request("/later"));

    await(() -> rig.handled.size() == 8);
    assertThat(rig.handled).containsOnly("/hold");
  }

  @Test
  void theProxyProtocolIsReadWhileEveryWorkerHangs() throws Exception {
    ServerConnector proxied =
        rig.newConnector(new ProxyConnectionFactory(), new HttpConnectionFactory());
    rig.server.setConnectors(new ServerConnector[] {proxied});
    pool.setMaxQueueSize(0);
    rig.server.start();
    rig.saturate();

    Socket socket =
        write(rig.connect(proxied), "PROXY TCP4 127.0.0.1 127.0.0.1 1 2\r\n" + request("/"));

    assertThat(status(socket)).isEqualTo(503);
    socket.close();
    await(() -> proxied.getConnectedEndPoints().isEmpty());
  }

  @Test
  void shedConnectionsGiveTheirSlotsAndEndPointsBack() throws Exception {
    rig.server.addBean(new NetworkConnectionLimit(6, rig.server));
    pool.setMaxQueueSize(0);
    rig.server.start();
    rig.saturate();

    for (int i = 0; i < 500; i++) {
      assertThat(rig.get("/")).isEqualTo(503);
    }

    await(() -> rig.connector.getConnectedEndPoints().isEmpty() && pool.getQueueSize() == 0);
    pool.setMaxQueueSize(-1);
    rig.release();
    List<Socket> six = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      six.add(rig.send("/"));
    }
    for (Socket socket : six) {
      assertThat(status(socket)).isEqualTo(200);
    }
  }

  @Test
  void aConnectorWithAPoolOfItsOwnHasItsOwnLimits() throws Exception {
    var probes = new EagerThreadPool(3);
    probes.setName("probes");
    var side =
        new ServerConnector(rig.server, probes, null, null, 1, 1, new HttpConnectionFactory());
    side.setHost(rig.connector.getHost());
    rig.server.addConnector(side);
    pool.setMaxQueueSize(0);
    probes.setMaxQueueSize(1);
    rig.server.start();
    rig.saturate();

    assertThat(rig.get("/")).isEqualTo(503);
    assertThat(status(write(rig.connect(side), request("/probe")))).isEqualTo(200);
    write(rig.connect(side), request("/hold"));
    await(() -> rig.handled.contains("/hold"));
    write(rig.connect(side), request("/waits"));
    await(() -> probes.serverPool().hasBacklog());
    assertThat(status(write(rig.connect(side), request("/probe")))).isEqualTo(503);
    assertThat(probes.statistics().shedQueueFull()).isEqualTo(1);
    assertThat(rig.server.getDescendants(OverloadHandler.class)).hasSize(1);
  }

  private List<Long> bytesRead() {
    return rig.connector.getConnectedEndPoints().stream()
        .map(endPoint -> endPoint.getConnection().getBytesIn())
        .toList();
  }
}
