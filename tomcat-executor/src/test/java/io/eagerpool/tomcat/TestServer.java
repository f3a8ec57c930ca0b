package io.eagerpool.tomcat;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.awaitility.Awaitility.await;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.startup.Tomcat;
import org.apache.catalina.valves.ValveBase;

/**
 * An embedded Tomcat on loopback. A Valve in each context stands for the application: it answers
 * 200 with its thread's name, and holds a request for {@code /hold} until {@link #release}.
 */
final class TestServer implements AutoCloseable {
  final Tomcat tomcat = new Tomcat();

  /** The URIs that reached the application. */
  final List<String> served = new CopyOnWriteArrayList<>();

  private final CountDownLatch released = new CountDownLatch(1);
  private final List<Socket> sockets = new ArrayList<>();

  TestServer(Path base) {
    tomcat.setBaseDir(base.toString());
    addContext("");
  }

  static Connector connector(String protocol) {
    var connector = new Connector(protocol);
    connector.setPort(0);
    connector.setProperty("address", InetAddress.getLoopbackAddress().getHostAddress());
    return connector;
  }

  static void until(Callable<Boolean> condition) {
    await().pollInterval(Duration.ofMillis(5)).until(condition);
  }

  Connector addConnector() {
    return add(connector("HTTP/1.1"));
  }

  Connector add(Connector connector) {
    tomcat.getService().addConnector(connector);
    return connector;
  }

  StandardContext addContext(String path) {
    var context = (StandardContext) tomcat.addContext(path, null);
    context.setClearReferencesThreadLocals(false);
    context.setClearReferencesRmiTargets(false);
    context.addValve(new Application());
    return context;
  }

  Socket connect(Connector connector) throws IOException {
    return keep(new Socket(InetAddress.getLoopbackAddress(), connector.getLocalPort()));
  }

  Socket keep(Socket socket) throws IOException {
    sockets.add(socket);
    socket.setSoTimeout(10_000);
    return socket;
  }

  Socket get(Connector connector, String uri) throws IOException {
    return send(connect(connector), request("GET " + uri));
  }

  /** Occupies one more worker. */
  void hold(Connector connector) throws IOException {
    int before = served.size();
    get(connector, "/hold");
    until(() -> served.size() > before);
  }

  void release() {
    released.countDown();
  }

  static String request(String methodAndUri, String... headers) {
    var head = new StringBuilder(methodAndUri + " HTTP/1.1\r\nHost: localhost\r\n");
    for (String header : headers) {
      head.append(header).append("\r\n");
    }
    return head + "\r\n";
  }

  static Socket send(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(US_ASCII));
    return socket;
  }

  /** Reads the status line and the headers of a reply. */
  static String reply(Socket socket) throws IOException {
    var lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
    var head = new StringBuilder();
    for (String line; (line = lines.readLine()) != null && !line.isEmpty(); ) {
      head.append(line).append('\n');
    }
    return head.toString();
  }

  @Override
  public void close() throws IOException, LifecycleException {
    release();
    for (Socket socket : sockets) {
      socket.close();
    }
    tomcat.stop();
    tomcat.destroy();
  }

  /** Public, for the MBean that Tomcat makes of each Valve. */
  public final class Application extends ValveBase {
    @Override
    public void invoke(Request request, Response response) throws IOException {
      served.add(request.getRequestURI());
      try {
        if (request.getRequestURI().equals("/hold")) {
          released.await();
        }
      } catch (InterruptedException e) {
        throw new IOException(e);
      }
      response.setHeader("Thread", Thread.currentThread().getName());
    }
  }
}
