package io.eagerpool.tomcat;

import static io.eagerpool.tomcat.TestServer.reply;
import static io.eagerpool.tomcat.TestServer.request;
import static io.eagerpool.tomcat.TestServer.send;
import static io.eagerpool.tomcat.TestServer.until;
import static org.assertj.core.api.Assertions.assertThat;

import io.eagerpool.it.harness.Jdk;
import java.io.ByteArrayOutputStream;
import java.io.CharArrayWriter;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.apache.catalina.Lifecycle;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.valves.AbstractAccessLogValve;
import org.apache.coyote.AbstractProtocol;
import org.apache.coyote.http2.Http2Protocol;
import org.apache.tomcat.util.net.SSLHostConfig;
import org.apache.tomcat.util.net.SSLHostConfigCertificate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is particular to Tomcat in shedding. Each test begins with the only worker hung. */
class SheddingTest {
  private static final int MORE_THAN_THE_RESERVE = 40;
  private static final String PASSWORD = "changeit";
  private static final String SHED = "HTTP/1.1 503";

  private static Path keystore;

  private final List<String> appAccessLog = new CopyOnWriteArrayList<>();
  @AutoClose private TestServer server;
  private EagerExecutor executor;
  private StandardContext app;
  private Connector plain;
  private Connector tls;

  @BeforeAll
  static void makeCertificate(@TempDir Path directory) throws Exception {
    keystore = directory.resolve("localhost.p12");
    Jdk.newKeystore(keystore, PASSWORD);
  }

  @BeforeEach
  void hangTheWorker(@TempDir Path base) throws Exception {
    server = new TestServer(base);
    app = server.addContext("/app");
    app.addValve(new AccessLog(appAccessLog));
    plain = server.addConnector();
    plain.addUpgradeProtocol(new Http2Protocol());
    tls = server.addConnector();
    tls.setProperty("SSLEnabled", "true");
    var host = new SSLHostConfig();
    var certificate = new SSLHostConfigCertificate(host, SSLHostConfigCertificate.Type.UNDEFINED);
    certificate.setCertificateKeystoreFile(keystore.toString());
    host.addCertificate(certificate);
    tls.addSslHostConfig(host);
    executor = EagerExecutor.install(server.tomcat);
    executor.setMaxThreads(1);
    server.tomcat.start();
    server.hold(plain);
  }

  @ParameterizedTest
  @ValueSource(strings = {"GET /app/x", "TRACE /app/x", "GET /app", "GET /%zz", "OPTIONS *"})
  void anyRequestGetsABare503(String line) throws Exception {
    executor.setMaxQueueSize(0);
    assertThat(reply(send(server.connect(plain), request(line))))
        .startsWith(SHED)
        .contains("Retry-After: 1", "Content-Length: 0");
    assertThat(executor.statistics().shedQueueFull()).isOne();
    assertThat(server.served).containsExactly("/hold");
  }

  @Test
  void a503IsInTheAccessLogOfItsOwnContext() throws Exception {
    executor.setMaxQueueSize(0);
    assertThat(reply(server.get(plain, "/apple"))).startsWith(SHED);
    assertThat(reply(server.get(plain, "/app/x?y"))).startsWith(SHED);
    until(() -> !appAccessLog.isEmpty());
    assertThat(appAccessLog).containsExactly("/app/x 503");
  }

  @Test
  void requestsToAReloadingContextAreShedAtOnce() throws Exception {
    var paused = new CompletableFuture<Void>();
    var resume = new CompletableFuture<Void>();
    app.addLifecycleListener(
        event -> {
          if (event.getType().equals(Lifecycle.BEFORE_START_EVENT)) {
            paused.complete(null);
            resume.join();
          }
        });
    executor.setMaxQueueSize(0);
    var reload = CompletableFuture.runAsync(app::reload);
    try {
      paused.join();
      for (int i = 0; i < MORE_THAN_THE_RESERVE; i++) {
        assertThat(reply(server.get(plain, "/app/x"))).startsWith(SHED);
      }
    } finally {
      resume.complete(null);
      reload.join();
    }
  }

  @Test
  void aRequestWhoseHeadersComeInPiecesIsStillNew() throws Exception {
    executor.setMaxQueueSize(0);
    Socket client = send(server.connect(plain), "GET / HTTP/1.1\r\nHost: loc");
    until(() -> executor.statistics().rejectedTasks() == 1);
    assertThat(reply(send(client, "alhost\r\n\r\n"))).startsWith(SHED);
    assertThat(executor.statistics().shedQueueFull()).isOne();
  }

  @Test
  void closesTakeNoPlaceInTheQueueAndCountAsNo503() throws Exception {
    executor.setMaxQueueSize(1);
    List<Socket> clients = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      clients.add(server.connect(plain));
      clients.add(handshake("TLSv1.3"));
    }
    until(() -> connections() == 1 + clients.size());
    for (Socket client : clients) {
      client.close();
    }
    until(() -> connections() == 1);
    Socket waiter = server.get(plain, "/");
    until(() -> executor.getQueueSize() == 1);
    server.release();
    assertThat(reply(waiter)).startsWith("HTTP/1.1 200");
    assertThat(executor.statistics().rejectedTasks()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
  void aHandshakeEndsAtOnceAndItsRequestWaitsForAWorker(String version) throws Exception {
    executor.setMaxQueueSize(1);
    Socket first = send(handshake(version), request("GET /"));
    Socket second = send(handshake(version), request("GET /"));
    until(() -> executor.statistics().shedQueueFull() == 1);
    server.release();
    assertThat(List.of(reply(first), reply(second)))
        .satisfiesOnlyOnce(reply -> assertThat(reply).startsWith(SHED))
        .satisfiesOnlyOnce(reply -> assertThat(reply).contains("Thread: tomcat-exec-"));
  }

  @Test
  void aFailedHandshakeIsClosed() throws Exception {
    assertThat(reply(server.get(tls, "/"))).startsWith("HTTP/1.1 400");
    until(() -> connections() == 1);
  }

  @Test
  void upgradesToH2cAreShedWithoutWaitingForTheirBodies() throws Exception {
    executor.setMaxQueueSize(0);
    for (int i = 0; i < MORE_THAN_THE_RESERVE; i++) {
      Socket client = send(server.connect(plain), upgrade("POST /", "Content-Length: 100"));
      assertThat(reply(client)).startsWith(SHED);
    }
  }

  @Test
  void anUpgradeToH2cIsDeclinedOnlyIfItsStreamMightBeShed() throws Exception {
    executor.setMaxQueueSize(1);
    Socket waiter = send(server.connect(plain), upgrade("GET /", "Accept: */*"));
    until(() -> executor.getQueueSize() == 1);
    server.release();
    assertThat(reply(waiter)).startsWith("HTTP/1.1 200");
    executor.setMaxThreads(10);
    assertThat(reply(send(server.connect(plain), upgrade("GET /", "Accept: */*"))))
        .startsWith("HTTP/1.1 101");
  }

  @Test
  void http2WithPriorKnowledgeQueuesItsStreamsButNotItsPreface() throws Exception {
    executor.setMaxQueueSize(2);
    Socket client = openStreams(plain, 3);
    assertThat(nextAnsweredStream(client)).isEqualTo(5);
    assertThat(executor.statistics().shedQueueFull()).isOne();
    server.release();
    assertThat(List.of(nextAnsweredStream(client), nextAnsweredStream(client))).contains(1, 3);
    assertThat(server.served).containsExactly("/hold", "/", "/");
  }

  @Test
  void withNoLimitEachStreamOfAFreshConnectionWaitsInItsOwnPlace() throws Exception {
    openStreams(plain, 3);
    until(() -> executor.getQueueSize() == 3);
    server.get(plain, "/later");
    until(() -> executor.getQueueSize() == 4);
    server.release();
    until(() -> server.served.size() == 5);
    assertThat(server.served).containsExactly("/hold", "/", "/", "/", "/later");
  }

  @Test
  void withNoQueueAStreamStillGetsTheLastFreeWorker() throws Exception {
    executor.setMaxQueueSize(0);
    Socket client = openStreams(plain, 0);
    until(() -> client.getInputStream().available() > 0); // the server's SETTINGS
    executor.setMaxThreads(2);
    client.getOutputStream().write(headersFrame(1));
    assertThat(nextAnsweredStream(client)).isOne();
    assertThat(server.served).containsExactly("/hold", "/");
  }

  @Test
  void anAjpRequestIsShedToo() throws Exception {
    Connector ajp = TestServer.connector("AJP/1.3");
    ajp.setProperty("secretRequired", "false");
    executor.setMaxQueueSize(0);
    Socket proxy = server.connect(server.add(ajp));
    var message = new ByteArrayOutputStream();
    var fields = new DataOutputStream(message);
    fields.writeShort(0x0202); // forward a GET
    for (String text : List.of("HTTP/1.1", "/", "127.0.0.1", "localhost", "localhost")) {
      fields.writeUTF(text);
      fields.write(0);
    }
    fields.write(new byte[] {0, 80, 0, 0, 0, -1}); // port, no TLS, no headers, end
    proxy.getOutputStream().write(new byte[] {0x12, 0x34, 0, (byte) message.size()});
    message.writeTo(proxy.getOutputStream());

    var reply = new DataInputStream(proxy.getInputStream());
    reply.skipNBytes(5); // magic, length and type
    assertThat(reply.readUnsignedShort()).isEqualTo(503);
  }

  @Test
  void nio2ShedsNoStream() throws Exception {
    Connector nio2 = TestServer.connector("org.apache.coyote.http11.Http11Nio2Protocol");
    nio2.addUpgradeProtocol(new Http2Protocol());
    nio2.getProtocolHandler().setExecutor(executor);
    executor.setMaxThreads(2);
    executor.setMaxQueueSize(0);
    assertThat(nextAnsweredStream(openStreams(server.add(nio2), 1))).isOne();
    assertThat(server.served).containsExactly("/hold", "/");
  }

  @Test
  void aClientThatSendsALargeBodyBeforeItReadsGetsIts503() throws Exception {
    executor.setMaxQueueSize(0);
    String body = "x".repeat(60_000);
    Socket client = server.connect(plain);
    send(client, request("POST /", "Content-Length: " + body.length()) + body);
    assertThat(reply(client)).startsWith(SHED);
  }

  @Test
  void streamsThatTomcatHoldsBackDoNotWaitASecondTime() throws Exception {
    executor.setProperty("maxQueueTime", "1h");
    Socket client = openStreams(plain, 50); // maxConcurrentStreamExecution is 20
    until(() -> executor.getQueueSize() == 20);
    executor.setProperty("maxQueueTime", "1s");
    until(() -> executor.getQueueSize() == 0);
    executor.setProperty("maxQueueTime", "1h"); // a stream that has just begun to wait now stays
    for (int i = 0; i < 50; i++) {
      assertThat(nextAnsweredStream(client)).isOdd();
    }
    assertThat(executor.statistics().shedQueueTime()).isEqualTo(50);
  }

  private static String upgrade(String line, String header) {
    return request(
        line, "Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: ", header);
  }

  /** Tomcat counts the connection that each acceptor waits for, too. */
  private long connections() {
    return ((AbstractProtocol<?>) plain.getProtocolHandler()).getConnectionCount()
        + ((AbstractProtocol<?>) tls.getProtocolHandler()).getConnectionCount()
        - 2;
  }

  private Socket handshake(String version) throws Exception {
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(KeyStore.getInstance(keystore.toFile(), PASSWORD.toCharArray()));
    var context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    var socket =
        (SSLSocket)
            context
                .getSocketFactory()
                .createSocket(InetAddress.getLoopbackAddress(), tls.getLocalPort());
    server.keep(socket);
    socket.setEnabledProtocols(new String[] {version});
    socket.startHandshake();
    return socket;
  }

  /** Opens an HTTP/2 connection with prior knowledge, and a number of streams that GET /. */
  private Socket openStreams(Connector connector, int count) throws IOException {
    var frames = new ByteArrayOutputStream();
    frames.write(new byte[] {0, 0, 0, 4, 0, 0, 0, 0, 0}); // empty SETTINGS
    for (int i = 0; i < count; i++) {
      frames.write(headersFrame(2 * i + 1));
    }
    Socket client = send(server.connect(connector), "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n");
    frames.writeTo(client.getOutputStream());
    return client;
  }

  private static byte[] headersFrame(int stream) {
    return HexFormat.of().parseHex("0000060105%08x828684010178".formatted(stream)); // GET http://x/
  }

  /** Skips to the next HEADERS frame, and returns its stream. */
  private static int nextAnsweredStream(Socket client) throws IOException {
    var in = new DataInputStream(client.getInputStream());
    while (true) {
      int lengthAndType = in.readInt();
      in.skipNBytes(1);
      int stream = in.readInt();
      in.skipNBytes(lengthAndType >>> 8);
      if ((lengthAndType & 0xff) == 1) {
        return stream;
      }
    }
  }

  /** Public, for the MBean that Tomcat makes of each Valve. */
  public static final class AccessLog extends AbstractAccessLogValve {
    private final List<String> lines;

    AccessLog(List<String> lines) {
      this.lines = lines;
      setPattern("%U %s");
    }

    @Override
    protected void log(CharArrayWriter line) {
      lines.add(line.toString());
    }
  }
}
