package io.eagerpool.it.app;

import java.util.concurrent.locks.LockSupport;

/** Keeps the heap full to the last byte. */
public final class Ballast {
  private static Object[] chain;

  private Ballast() {}

  public static void holdFor(long nanos) {
    holdFor(nanos, () -> {});
  }

  /** Fills the heap, runs a step that needs none of it, waits, and lets go. */
  public static void holdFor(long nanos, Runnable whileFull) {
    sleep(1); // links its calls while there is memory for that
    try {
      fillHeap();
      whileFull.run();
      sleep(nanos);
    } finally {
      chain = null;
    }
  }

  private static void fillHeap() {
    for (int size = 1 << 20; size > 0; size /= 4) {
      try {
        while (true) {
          var link = new Object[size];
          link[0] = chain;
          chain = link;
        }
      } catch (OutOfMemoryError full) {
        // Smaller pieces may still fit.
      }
    }
  }

  private static void sleep(long nanos) {
    long end = System.nanoTime() + nanos;
    do {
      LockSupport.parkNanos(end - System.nanoTime());
    } while (end - System.nanoTime() > 0);
  }
}
