package io.eagerpool.jolokia;

import static io.eagerpool.settings.Names.quote;
import static java.lang.System.Logger.Level.INFO;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.eagerpool.options.PasswordFile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Set;

/** Keeps the password of a bridge that was given none, in a file that only its user can read. */
final class GeneratedPassword {
  static final String FILE_NAME = "eagerpool-jolokia.password";

  private GeneratedPassword() {}

  /** Returns the password, and logs where it is. */
  static String of(Options options) throws IOException {
    Path file = options.passwordDirectory.resolve(FILE_NAME).toAbsolutePath();
    String password;
    try {
      password = readOrGenerate(file);
    } catch (IOException e) {
      throw new IOException(
          "Cannot keep a generated password in %s (%s). Or set password, passwordFile or passwordDirectory."
              .formatted(file, e),
          e);
    }
    JolokiaBridge.LOG.log(
        INFO, () -> "The generated password of user " + quote(options.user) + " is in " + file);
    return password;
  }

  /**
   * Returns the password in the file, generating it first if there is none. Synchronized because a
   * file lock excludes only other processes.
   */
  static synchronized String readOrGenerate(Path file) throws IOException {
    if (!Files.exists(file, NOFOLLOW_LINKS)) {
      Files.createDirectories(file.getParent(), permissions(file, "rwx------"));
      open(file).close();
    }
    requirePrivate(file);
    if (Files.size(file) == 0) {
      try (FileChannel channel = open(file);
          var unused = channel.lock()) {
        if (channel.size() == 0) {
          channel.write(UTF_8.encode(randomPassword() + "\n"));
          channel.force(true);
        }
      }
    }
    return PasswordFile.read(file);
  }

  private static FileChannel open(Path file) throws IOException {
    return FileChannel.open(
        file, Set.of(CREATE, WRITE, NOFOLLOW_LINKS), permissions(file, "rw-------"));
  }

  /** Refuses a file whose content another local user could have chosen or read. */
  private static void requirePrivate(Path file) throws IOException {
    if (!isPosix(file)) {
      return;
    }
    var attributes = Files.readAttributes(file, PosixFileAttributes.class, NOFOLLOW_LINKS);
    String owner = attributes.owner().getName();
    // A process has no user name under an arbitrary container uid. It is not root then, so it
    // cannot read another user's owner-only file anyway.
    if (!attributes.isRegularFile()
        || !PosixFilePermissions.toString(attributes.permissions()).endsWith("------")
        || !ProcessHandle.current().info().user().orElse(owner).equals(owner)) {
      throw new IOException(
          "it must be a plain file of this process's user, closed to all others (mode 600);"
              + " delete it to get a new password");
    }
  }

  private static FileAttribute<?>[] permissions(Path file, String mode) {
    return isPosix(file)
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))
        }
        : new FileAttribute<?>[0];
  }

  private static boolean isPosix(Path file) {
    return file.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private static String randomPassword() {
    byte[] bytes = new byte[16];
    new SecureRandom().nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }
}
