package io.eagerpool.jetty;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.eclipse.jetty.http.HttpTester;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.IO;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A server on loopback with one acceptor, one selector and two workers. */
final class Rig implements AfterEachCallback {
  static final int WORKERS = 2;
  static final Duration PATIENCE = Duration.ofSeconds(20);

  final EagerThreadPool pool = new EagerThreadPool(WORKERS + 2);
  final Server server = new Server(pool);
  final ServerConnector connector = newConnector(new HttpConnectionFactory());

  /** The paths that the application has seen, and the threads that it saw them on. */
  final List<String> handled = new CopyOnWriteArrayList<>();

  final List<Thread> handlers = new CopyOnWriteArrayList<>();

  private final CountDownLatch released = new CountDownLatch(1);
  private final List<Socket> sockets = new ArrayList<>();

  Rig() {
    pool.setName("rig");
    server.addConnector(connector);
    server.setHandler(application());
  }

  static void await(Callable<Boolean> condition) {
    Awaitility.await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(5))
        .atMost(PATIENCE)
        .until(condition);
  }

  static List<Thread> threadsNamed(String part) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().contains(part))
        .toList();
  }

  ServerConnector newConnector(ConnectionFactory... factories) {
    var made = new ServerConnector(server, 1, 1, factories);
    made.setHost(InetAddress.getLoopbackAddress().getHostAddress());
    return made;
  }

  /** Answers 200, and on the path /hold only after {@link #release}. */
  Handler application() {
    return new Handler.Abstract() {
      @Override
      public boolean handle(Request request, Response response, Callback callback) {
        String path = request.getHttpURI().getPath();
        handlers.add(Thread.currentThread());
        handled.add(path);
        switch (path) {
          case "/hold" -> hold();
          case "/throw" -> throw new IllegalStateException("as the test asked");
          case "/nowhere" -> {
            return false;
          }
          default -> {}
        }
        callback.succeeded();
        return true;
      }
    };
  }

  void hold() {
    try {
      released.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Keeps every worker busy until {@link #release}. */
  void saturate() throws InterruptedException {
    var running = new CountDownLatch(WORKERS);
    for (int i = 0; i < WORKERS; i++) {
      pool.execute(
          () -> {
            running.countDown();
            hold();
          });
    }
    running.await();
  }

  void release() {
    released.countDown();
  }

  /**
   * Waits for a count of queued requests. An accept passes through the queue too, but has no
   * request.
   */
  void awaitWaiting(int requests) {
    await(
        () ->
            parsedRequests() >= requests
                && pool.getQueueSize() == requests
                && pool.serverPool().hasBacklog());
  }

  private long parsedRequests() {
    return Stream.of(server.getConnectors())
        .flatMap(each -> each.getConnectedEndPoints().stream())
        .mapToLong(endPoint -> endPoint.getConnection().getMessagesIn())
        .sum();
  }

  Socket connect(ServerConnector to) throws IOException {
    var socket = new Socket(InetAddress.getLoopbackAddress(), to.getLocalPort());
    socket.setSoTimeout((int) PATIENCE.toMillis());
    socket.setTcpNoDelay(true);
    sockets.add(socket);
    return socket;
  }

  /** Sends a request on a new connection. */
  Socket send(String path) throws IOException {
    return write(connect(connector), request(path));
  }

  int get(String path) throws IOException {
    try (Socket socket = send(path)) {
      return status(socket);
    }
  }

  static String request(String path) {
    return "GET " + path + " HTTP/1.1\r\nHost: localhost\r\n\r\n";
  }

  static Socket write(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(ISO_8859_1));
    return socket;
  }

  static HttpTester.Response response(Socket socket) throws IOException {
    return HttpTester.parseResponse(HttpTester.from(socket.getInputStream()));
  }

  static int status(Socket socket) throws IOException {
    return response(socket).getStatus();
  }

  @Override
  public void afterEach(ExtensionContext context) throws Exception {
    release();
    sockets.forEach(IO::close);
    server.stop();
    pool.stop();
  }
}
