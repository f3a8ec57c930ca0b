package io.eagerpool.alerts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.eagerpool.it.harness.Jdk;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Every chat service is reached over TLS. */
@Timeout(120)
class HttpsTest {
  private static final String PASSWORD = "for-this-test";

  @Test
  void onlyAReceiverThatTheJvmTrustsIsPostedTo(@TempDir Path folder) throws Exception {
    SSLContext selfSigned = selfSigned(folder.resolve("keys.p12"));
    var server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(selfSigned));
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            StandIn.reply(200, "read " + exchange.getRequestBody().readAllBytes().length)
                .handle(exchange);
          }
        });
    server.start();
    URI address = URI.create("https://127.0.0.1:" + server.getAddress().getPort());
    var http = new Http(Duration.ofSeconds(30));
    SSLContext usual = SSLContext.getDefault();
    try {
      assertThatThrownBy(() -> http.post(address, Map.of()))
          .hasMessageStartingWith("SSLHandshakeException");

      SSLContext.setDefault(selfSigned);
      assertThat(http.post(address, "x".repeat(99_998)).body()).isEqualTo("read 100000");
    } finally {
      SSLContext.setDefault(usual);
      server.stop(0);
    }
  }

  private static SSLContext selfSigned(Path file) throws Exception {
    KeyStore store = Jdk.newKeystore(file, PASSWORD);
    var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, PASSWORD.toCharArray());
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    return context;
  }
}
