package io.eagerpool.jolokia;

import static io.eagerpool.settings.Names.quote;

import io.eagerpool.options.OptionReader;
import io.eagerpool.options.PasswordFile;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** The bridge's options, parsed from text and checked as a whole. */
final class Options {
  static final String ADDRESS = "address";
  static final String PORT = "port";
  static final String USER = "user";
  static final String PASSWORD = "password";
  static final String PASSWORD_FILE = "passwordFile";
  static final String PASSWORD_DIRECTORY = "passwordDirectory";
  static final String READ_ONLY_USER = "readOnlyUser";
  static final String READ_ONLY_PASSWORD = "readOnlyPassword";
  static final String KEYSTORE_FILE = "keystoreFile";
  static final String KEYSTORE_PASSWORD = "keystorePassword";
  static final String ALLOW_PLAIN_HTTP = "allowPlainHttp";
  static final String ALLOWED_HOSTS = "allowedHosts";
  static final String REQUEST_TIMEOUT = "requestTimeoutSeconds";

  static final List<String> NAMES =
      List.of(
          ADDRESS,
          PORT,
          USER,
          PASSWORD,
          PASSWORD_FILE,
          PASSWORD_DIRECTORY,
          READ_ONLY_USER,
          READ_ONLY_PASSWORD,
          KEYSTORE_FILE,
          KEYSTORE_PASSWORD,
          ALLOW_PLAIN_HTTP,
          ALLOWED_HOSTS,
          REQUEST_TIMEOUT);

  private static final Pattern HOST_NAME = Pattern.compile("[a-z0-9._-]+");
  private static final Pattern IP_ADDRESS =
      Pattern.compile(
          "((25[0-5]|2[0-4]\\d|1?\\d?\\d)(\\.(?!$)|$)){4}|\\[?\\p{XDigit}*:[\\p{XDigit}:.]*]?");
  private static final String DEFAULT_HOST = "127.0.0.1";

  /** The address as it was typed, without the brackets of an IPv6 literal. */
  final String host;

  final InetAddress address;
  final int port;
  final String user;

  /** Null if it is to be generated. */
  final @Nullable String password;

  final Path passwordDirectory;
  final @Nullable String readOnlyUser;
  final @Nullable String readOnlyPassword;
  final @Nullable SSLContext tls;
  final List<String> allowedHosts;
  final Duration requestTimeout;

  /** Relative paths are resolved against {@code base}. */
  Options(Map<String, String> typed, Path base, Path defaultPasswordDirectory) {
    this(typed, base, defaultPasswordDirectory, false);
  }

  /** Offline, the options are only checked, away from the server's files, names and properties. */
  Options(Map<String, String> typed, Path base, Path defaultPasswordDirectory, boolean offline) {
    var given =
        new OptionReader(typed, NAMES, (name, text) -> offline && needsTheServer(name, text));
    host = given.or(ADDRESS, DEFAULT_HOST, text -> text.replaceAll("^\\[(.*)]$", "$1"));
    address = given.or(ADDRESS, address(DEFAULT_HOST), Options::address);
    port = given.or(PORT, 7979, Options::port);
    user = given.or(USER, "admin", Options::user);
    password =
        given.has(PASSWORD_FILE)
            ? given.optional(PASSWORD_FILE, text -> PasswordFile.read(base.resolve(text)))
            : given.verbatim(PASSWORD);
    passwordDirectory = given.or(PASSWORD_DIRECTORY, defaultPasswordDirectory, base::resolve);
    readOnlyUser = given.optional(READ_ONLY_USER, Options::user);
    readOnlyPassword = given.verbatim(READ_ONLY_PASSWORD);
    String keystorePassword = given.verbatim(KEYSTORE_PASSWORD);
    tls =
        keystorePassword == null
            ? null
            : given.optional(
                KEYSTORE_FILE, text -> Keystore.load(base, text, keystorePassword.toCharArray()));
    allowedHosts = given.or(ALLOWED_HOSTS, List.of(), Options::hosts);
    requestTimeout = given.or(REQUEST_TIMEOUT, Duration.ofSeconds(10), Options::timeout);
    checkTogether(
        given, given.or(ALLOW_PLAIN_HTTP, offline && given.has(ALLOW_PLAIN_HTTP), Options::flag));
    given.finish();
  }

  /** Tells whether using an option would fill a placeholder, read a file or look a name up. */
  private static boolean needsTheServer(String name, String text) {
    return OptionReader.isUnresolved(text)
        || name.equals(PASSWORD_FILE)
        || name.equals(KEYSTORE_FILE)
        || (name.equals(ADDRESS) && !IP_ADDRESS.matcher(text.strip()).matches());
  }

  private void checkTogether(OptionReader given, boolean allowPlainHttp) {
    given.requireBothOrNeither(READ_ONLY_USER, READ_ONLY_PASSWORD);
    given.requireBothOrNeither(KEYSTORE_FILE, KEYSTORE_PASSWORD);
    given.requireNotBoth(PASSWORD, PASSWORD_FILE);
    given.require(!user.equals(readOnlyUser), "readOnlyUser must differ from user");
    given.require(
        password == null || !password.equals(readOnlyPassword),
        "readOnlyPassword must differ from password");
    given.require(
        address.isLoopbackAddress() || given.has(KEYSTORE_FILE) || allowPlainHttp,
        "address "
            + quote(host)
            + " is beyond loopback, where plain HTTP exposes the password:"
            + " set keystoreFile for TLS, or allowPlainHttp to true");
  }

  private static InetAddress address(String text) {
    try {
      return InetAddress.getByName(text);
    } catch (UnknownHostException e) {
      throw new IllegalArgumentException(
          quote(text) + " is neither an IP address nor a known host", e);
    }
  }

  private static int port(String text) {
    require(
        text,
        text.matches("[0-9]{1,5}") && Integer.parseInt(text) <= 65535,
        "must be a whole number from 0 to 65535");
    return Integer.parseInt(text);
  }

  /** The text is not quoted, since what follows a colon is likely to be the password. */
  private static String user(String text) {
    if (!text.matches("[^:\\p{Cc}]+")) {
      throw new IllegalArgumentException("must hold no colon and no control character");
    }
    return text;
  }

  private static boolean flag(String text) {
    require(text, text.matches("(?i)true|false"), "must be true or false");
    return Boolean.parseBoolean(text);
  }

  private static Duration timeout(String text) {
    require(text, text.matches("[1-9][0-9]{0,2}"), "must be a whole number from 1 to 999");
    return Duration.ofSeconds(Long.parseLong(text));
  }

  private static List<String> hosts(String text) {
    List<String> hosts =
        Pattern.compile("[,\\s]+").splitAsStream(text.toLowerCase(Locale.ROOT)).toList();
    require(
        text,
        !hosts.isEmpty() && hosts.stream().allMatch(HOST_NAME.asMatchPredicate()),
        "must be host names with commas between them, and no scheme, port or wildcard");
    return hosts;
  }

  private static void require(String text, boolean condition, String complaint) {
    if (!condition) {
      throw new IllegalArgumentException(quote(text) + " " + complaint);
    }
  }
}
