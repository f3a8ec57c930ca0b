package io.eagerpool.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;

/** A process that runs in a folder of its own, with its output in console.log there. */
public final class Child implements AutoCloseable {
  private final Process process;
  private final Path folder;

  public Child(ProcessBuilder command, Path folder) throws IOException {
    this.folder = folder;
    command.environment().put("JAVA_HOME", Jdk.BIN.getParent().toString());
    command.environment().remove("JRE_HOME");
    process =
        command
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("console.log").toFile())
            .start();
  }

  public Path folder() {
    return folder;
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  /** Types a line into the process. */
  public void type(String line) throws IOException {
    process.getOutputStream().write((line + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  public String output() {
    return read("console.log");
  }

  String read(String file) {
    try {
      // Not readString, which fails on a character that is only half written.
      return new String(Files.readAllBytes(folder.resolve(file)), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits for a sign that the process is ready. If none comes, ends it and fails. */
  public void awaitReady(Callable<Boolean> ready) {
    try {
      Waiting.await().atMost(Waiting.STARTUP).until(() -> !process.isAlive() || ready.call());
      assertThat(process.isAlive()).withFailMessage("It did not start:%n%s", output()).isTrue();
    } catch (RuntimeException e) {
      close();
      throw new AssertionError("It did not become ready:\n" + output(), e);
    }
  }

  public int awaitExit() {
    Waiting.await().atMost(Waiting.STARTUP).until(() -> !process.isAlive());
    return process.exitValue();
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
    awaitExit();
  }
}
