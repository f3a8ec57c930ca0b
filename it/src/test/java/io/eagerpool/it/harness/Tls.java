package io.eagerpool.it.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.apache.hc.core5.ssl.SSLContexts;

/** A key made for this run, and a client context that trusts only that key. */
final class Tls {
  static final String PASSWORD = "for-tests";
  static final Path KEYSTORE;
  static final SSLContext CLIENT;

  static {
    try {
      Path folder = Build.newFolder("tls");
      KEYSTORE = folder.resolve("keys.p12");
      String arguments =
          "-genkeypair -keyalg EC -dname CN=localhost -ext SAN=ip:%s -keystore %s -storepass %s"
              .formatted(Ports.HOST, KEYSTORE.getFileName(), PASSWORD);
      var keytool = Stream.of(Build.JAVA_BIN.resolve("keytool").toString());
      var command = Stream.concat(keytool, Stream.of(arguments.split(" "))).toList();
      new Child(new ProcessBuilder(command), folder).awaitExit();
      CLIENT = SSLContexts.custom().loadTrustMaterial(KEYSTORE, PASSWORD.toCharArray()).build();
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private Tls() {}
}
