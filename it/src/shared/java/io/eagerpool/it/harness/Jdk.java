package io.eagerpool.it.harness;

import static java.util.concurrent.TimeUnit.MINUTES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.stream.Stream;

/** Runs the programs of the JDK that runs the tests. */
public final class Jdk {
  public static final Path BIN = Path.of(System.getProperty("java.home"), "bin");
  public static final String CLASS_PATH = System.getProperty("java.class.path");

  /** The alias of the key in a keystore made here. */
  public static final String KEY = "test";

  /** How a program ended, and what it wrote to both its streams. */
  public record Exit(int code, String output) {
    /** Returns the output, or fails with it. */
    public String ofSuccess() {
      if (code != 0) {
        throw new AssertionError("Exit code " + code + ":\n" + output);
      }
      return output;
    }
  }

  private Jdk() {}

  /** Runs a JVM to its end. */
  public static Exit java(String... arguments) throws IOException, InterruptedException {
    return run("java", arguments);
  }

  /** Writes a self-signed key for 127.0.0.1, and for no host name. */
  public static KeyStore newKeystore(Path file, String password)
      throws IOException, InterruptedException, GeneralSecurityException {
    String[] arguments = {
      "-genkeypair",
      "-alias",
      KEY,
      "-keyalg",
      "EC",
      "-dname",
      "CN=test",
      "-ext",
      "san=ip:127.0.0.1",
      "-keystore",
      file.toString(),
      "-storepass",
      password
    };
    run("keytool", arguments).ofSuccess();
    return KeyStore.getInstance(file.toFile(), password.toCharArray());
  }

  private static Exit run(String program, String... arguments)
      throws IOException, InterruptedException {
    var command = Stream.concat(Stream.of(BIN.resolve(program).toString()), Stream.of(arguments));
    Path log = Files.createTempFile(program, ".log");
    Process child =
        new ProcessBuilder(command.toList())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      if (!child.waitFor(5, MINUTES)) {
        throw new AssertionError(program + " did not end:\n" + Files.readString(log));
      }
      return new Exit(child.exitValue(), Files.readString(log));
    } finally {
      child.destroyForcibly();
      Files.delete(log);
    }
  }
}
