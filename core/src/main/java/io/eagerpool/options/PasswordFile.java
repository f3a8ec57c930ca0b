package io.eagerpool.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads a password from a file. */
public final class PasswordFile {
  private static final int MAX_BYTES = 4096;

  private PasswordFile() {}

  /** Returns the file's one line, without a byte order mark or the white space around it. */
  public static String read(Path file) throws IOException {
    if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
      throw new IOException(file.toAbsolutePath() + " is missing, or not a file of at most 4 KB");
    }
    String text = new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
    List<String> lines = text.lines().filter(line -> !line.isBlank()).toList();
    if (lines.size() != 1 || text.contains("\uFFFD") || text.contains("\0")) {
      throw new IOException(file.toAbsolutePath() + " must hold one line of UTF-8: the password");
    }
    return lines.get(0).strip();
  }
}
