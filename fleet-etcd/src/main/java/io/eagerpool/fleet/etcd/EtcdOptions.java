package io.eagerpool.fleet.etcd;

import static io.eagerpool.settings.Names.quote;

import io.eagerpool.options.OptionReader;
import io.eagerpool.options.PasswordFile;
import io.grpc.ChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import io.grpc.TlsChannelCredentials;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContextBuilder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where etcd is and how to log in. Files are read at each use, so that they can be rotated. */
public final class EtcdOptions {
  private static final String ENDPOINTS = "endpoints";
  private static final String USER = "user";
  private static final String PASSWORD = "password";
  private static final String PASSWORD_FILE = "passwordFile";
  private static final String CA_FILE = "caFile";
  private static final String CERT_FILE = "certFile";
  private static final String KEY_FILE = "keyFile";
  private static final long LARGEST_FILE = 1 << 20;

  /** The options that this class reads. */
  public static final List<String> NAMES =
      List.of(ENDPOINTS, USER, PASSWORD, PASSWORD_FILE, CA_FILE, CERT_FILE, KEY_FILE);

  final List<Endpoint> endpoints;
  final @Nullable String user;
  private final @Nullable String password;
  private final @Nullable File passwordFile;
  private final @Nullable File caFile;
  private final @Nullable File certFile;
  private final @Nullable File keyFile;

  /** Leaves its problems with the reader. Relative paths start from {@code base}. */
  public EtcdOptions(OptionReader given, Path base) {
    boolean tls = given.has(CA_FILE) || given.has(CERT_FILE);
    endpoints = given.or(ENDPOINTS, List.of(), text -> Endpoint.parseAll(text, tls));
    user = given.optional(USER, EtcdOptions::user);
    password = given.verbatim(PASSWORD);
    passwordFile = given.optional(PASSWORD_FILE, text -> holdingPassword(file(base, text)));
    caFile = given.optional(CA_FILE, text -> holdingCertificates(file(base, text)));
    certFile = given.optional(CERT_FILE, text -> holdingCertificates(file(base, text)));
    keyFile = given.optional(KEY_FILE, text -> holdingKey(file(base, text)));

    boolean hasPassword = given.has(PASSWORD) || given.has(PASSWORD_FILE);
    given.require(given.has(ENDPOINTS), "endpoints is missing: name the members of etcd");
    given.require(hasPassword || !given.has(USER), "user needs password or passwordFile");
    given.require(given.has(USER) || !hasPassword, "a password needs user");
    given.requireNotBoth(PASSWORD, PASSWORD_FILE);
    given.requireBothOrNeither(CERT_FILE, KEY_FILE);
    given.require(
        !tls || endpoints.stream().allMatch(Endpoint::tls),
        "caFile and certFile are for TLS, but an endpoint starts with http://");
  }

  String password() throws IOException {
    return passwordFile == null
        ? String.valueOf(password)
        : PasswordFile.read(passwordFile.toPath());
  }

  ChannelCredentials credentialsFor(Endpoint endpoint) throws IOException {
    if (!endpoint.tls()) {
      return InsecureChannelCredentials.create();
    }
    TlsChannelCredentials.Builder tls = TlsChannelCredentials.newBuilder();
    if (caFile != null) {
      tls.trustManager(caFile);
    }
    if (certFile != null && keyFile != null) {
      tls.keyManager(certFile, keyFile);
    }
    return tls.build();
  }

  private static String user(String text) {
    if (text.contains(":")) { // not quoted, since etcdctl takes user:password
      throw new IllegalArgumentException("must hold no colon; give the password apart");
    }
    return text;
  }

  private static File file(Path base, String text) {
    File file = base.resolve(text).toAbsolutePath().toFile();
    if (!file.isFile() || !file.canRead() || file.length() > LARGEST_FILE) {
      throw new IllegalArgumentException(
          quote(text) + " is not a readable file of at most 1 MiB (looked for " + file + ")");
    }
    return file;
  }

  private static File holdingPassword(File file) throws IOException {
    var unused = PasswordFile.read(file.toPath());
    return file;
  }

  private static File holdingCertificates(File file) {
    try {
      SslContextBuilder.forClient().trustManager(file);
      return file;
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(file + " holds no certificate in PEM", e);
    }
  }

  private static File holdingKey(File file) {
    try {
      SslContextBuilder.forClient().keyManager((File) null, file);
      return file;
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          file
              + " holds no unencrypted PKCS #8 key (BEGIN PRIVATE KEY);"
              + " convert it with: openssl pkcs8 -topk8 -nocrypt -in <old> -out <new>",
          e);
    }
  }
}
