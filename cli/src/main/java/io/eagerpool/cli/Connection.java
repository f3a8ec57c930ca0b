package io.eagerpool.cli;

import io.eagerpool.cli.nodes.Transport;
import io.eagerpool.cli.nodes.Trust;
import io.eagerpool.cli.text.UsageException;
import io.eagerpool.options.PasswordFile;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to call a bridge: the login, whom to trust, and how long to wait. */
final class Connection {
  @Option(
      names = {"-u", "--user"},
      order = 53,
      paramLabel = "NAME",
      description = "The bridge's login. Default: $$EAGERPOOL_USER, or else admin.")
  private @Nullable String user;

  @Option(
      names = "--password-file",
      order = 54,
      paramLabel = "FILE",
      description =
          "A file that holds the password. Default: $$EAGERPOOL_PASSWORD, or the file"
              + " $$EAGERPOOL_PASSWORD_FILE, or else a prompt.")
  private @Nullable Path passwordFile;

  @Option(
      names = "--ca-file",
      order = 55,
      paramLabel = "FILE",
      description =
          "The certificates to trust, as PEM. Default: $$EAGERPOOL_CA_FILE, or else the JVM's.")
  private @Nullable Path caFile;

  @Option(
      names = "--timeout",
      order = 56,
      paramLabel = "TIME",
      description = "The longest wait for each answer. Default: 5s.")
  private String timeout = "5s";

  /** Checks the options, and asks for the password if it must. */
  Transport transport(Context context) {
    int millis = (int) Times.millis("--timeout", timeout, 1, Times.HOUR);
    var tls = caFile(context).map(Trust::of).orElse(null);
    String login = user != null ? user : context.variable("EAGERPOOL_USER").orElse("admin");
    if (login.contains(":")) {
      throw new UsageException(
          "the user must hold no colon; give the password in EAGERPOOL_PASSWORD or --password-file");
    }
    return new Transport(login, password(context, login), tls, millis);
  }

  Optional<Path> caFile(Context context) {
    return Optional.ofNullable(caFile)
        .or(() -> context.variable("EAGERPOOL_CA_FILE").map(Path::of));
  }

  private String password(Context context, String login) {
    return Optional.ofNullable(passwordFile)
        .map(Connection::read)
        .or(() -> context.variable("EAGERPOOL_PASSWORD").map(Connection::requireDecoded))
        .or(() -> context.variable("EAGERPOOL_PASSWORD_FILE").map(Path::of).map(Connection::read))
        .or(() -> context.prompt().apply("Password for " + login + ": "))
        .orElseThrow(
            () ->
                new UsageException(
                    "no password, and no terminal to ask on: set EAGERPOOL_PASSWORD or use"
                        + " --password-file. A generated one is in eagerpool-jolokia.password,"
                        + " whose path the server logs"));
  }

  /** The JVM decodes the environment by the locale, which under cron is often plain ASCII. */
  private static String requireDecoded(String password) {
    if (password.contains("\uFFFD")) {
      throw new UsageException(
          "EAGERPOOL_PASSWORD has characters that this locale lacks; use a UTF-8 locale or --password-file");
    }
    return password;
  }

  private static String read(Path file) {
    try {
      return PasswordFile.read(file);
    } catch (IOException e) {
      boolean denied = e instanceof AccessDeniedException;
      throw new UsageException(
          denied ? "you have no permission to read " + file : String.valueOf(e.getMessage()));
    }
  }
}
