package io.eagerpool.it.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLContext;
import org.apache.hc.core5.ssl.SSLContexts;

/** A key made for this run, and a client context that trusts only that key. */
final class Tls {
  static final String PASSWORD = "for-tests";
  static final Path KEYSTORE;
  static final SSLContext CLIENT;

  static {
    try {
      KEYSTORE = Build.newFolder("tls").resolve("keys.p12");
      Jdk.newKeystore(KEYSTORE, PASSWORD);
      CLIENT = SSLContexts.custom().loadTrustMaterial(KEYSTORE, PASSWORD.toCharArray()).build();
    } catch (IOException | InterruptedException | GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private Tls() {}
}
