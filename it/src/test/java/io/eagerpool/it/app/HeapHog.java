package io.eagerpool.it.app;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps the heap full for longer than the pool's threads sleep. */
final class HeapHog {
  private HeapHog() {}

  /** Leaves a file when it has let go, since any other way to ask would need the heap. */
  static void run() throws IOException {
    Ballast.holdFor(MILLISECONDS.toNanos(1500));
    Files.createFile(Path.of("heap-was-full"));
  }
}
