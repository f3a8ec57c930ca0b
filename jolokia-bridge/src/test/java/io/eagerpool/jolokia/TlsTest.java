package io.eagerpool.jolokia;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.eagerpool.it.harness.Jdk;
import io.eagerpool.settings.InvalidSettingsException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Map;
import org.jolokia.client.JolokiaClient;
import org.jolokia.client.JolokiaClientBuilder;
import org.jolokia.client.request.JolokiaVersionRequest;
import org.jolokia.client.response.JolokiaVersionResponse;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
  private static final String SECRET = "store-secret";

  @TempDir private static Path directory;
  private static Path keystore;
  private static KeyStore trusted;

  @BeforeAll
  static void makeCertificate() throws Exception {
    keystore = directory.resolve("bridge.p12");
    KeyStore keys = Jdk.newKeystore(keystore, SECRET);
    trusted = KeyStore.getInstance("PKCS12");
    trusted.load(null, null);
    trusted.setCertificateEntry("bridge", keys.getCertificate(Jdk.KEY));
  }

  @Test
  void theJavaClientIsServedOverTlsPastAStalledHandshake() throws Exception {
    try (JolokiaBridge bridge =
            secured(keystore, SECRET).set("requestTimeoutSeconds", "999").start();
        Socket stalled = Client.of(bridge).begin("\u0016\u0003");
        JolokiaClient client =
            new JolokiaClientBuilder()
                .url(bridge.url())
                .user("ops")
                .password(Client.PASSWORD)
                .protocolVersion("TLSv1.3")
                .truststore(trusted)
                .build()) {
      assertThat(bridge.url()).startsWith("https://");
      JolokiaVersionResponse version = client.execute(new JolokiaVersionRequest());
      assertThat(version.getAgentVersion()).isEqualTo("2.6.0");
    }
  }

  @Test
  void aStalledHandshakeIsDropped() throws Exception {
    try (JolokiaBridge bridge =
            secured(keystore, SECRET).set("requestTimeoutSeconds", "2").start();
        Socket stalled = Client.of(bridge).begin("\u0016\u0003")) {
      assertThat(stalled.getInputStream().read()).isEqualTo(-1);
    }
  }

  @Test
  void tlsAllowsAnAddressBeyondLoopback() {
    Options options =
        OptionsTest.parse(
            Map.of(
                "address",
                "0.0.0.0",
                "keystoreFile",
                keystore.toString(),
                "keystorePassword",
                SECRET));
    assertThat(options.tls).isNotNull();
  }

  @Test
  void anUnusableKeystoreStopsTheStart() throws Exception {
    Path keyless = directory.resolve("trust.p12");
    try (var out = Files.newOutputStream(keyless)) {
      trusted.store(out, SECRET.toCharArray());
    }
    Path text = Files.writeString(directory.resolve("text.pem"), "not a keystore");
    assertRefused(secured(keystore, "wrong-secret"), "password was incorrect");
    assertRefused(secured(keyless, SECRET), "holds no private key");
    assertRefused(secured(text, SECRET), "keystore format");
  }

  private static void assertRefused(JolokiaBridge.Builder builder, String reason) {
    assertThatExceptionOfType(InvalidSettingsException.class)
        .isThrownBy(builder::start)
        .withMessageContainingAll("keystoreFile", reason)
        .withMessageNotContaining("secret");
  }

  private static JolokiaBridge.Builder secured(Path file, String password) {
    return Client.bridge().set("keystoreFile", file.toString()).set("keystorePassword", password);
  }
}
