package io.eagerpool.jolokia;

import static io.eagerpool.settings.Names.quote;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Loads the bridge's key and certificate. */
final class Keystore {
  private Keystore() {}

  /**
   * Throws an IllegalArgumentException whose message starts with the file's name, as it was typed.
   */
  static SSLContext load(Path base, String typed, char[] password)
      throws IOException, GeneralSecurityException {
    Path file = base.resolve(typed);
    if (!Files.isRegularFile(file)) {
      throw new IllegalArgumentException(
          quote(typed) + " is not a file (looked for " + file.toAbsolutePath() + ")");
    }
    KeyStore store = KeyStore.getInstance(file.toFile(), password);
    boolean hasKey = false;
    for (String alias : Collections.list(store.aliases())) {
      hasKey |= store.entryInstanceOf(alias, KeyStore.PrivateKeyEntry.class);
    }
    if (!hasKey) {
      throw new IllegalArgumentException(quote(typed) + " holds no private key");
    }
    var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, password);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    return context;
  }
}
