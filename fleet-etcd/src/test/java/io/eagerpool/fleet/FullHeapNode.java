package io.eagerpool.fleet;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.eagerpool.EagerPool;
import io.eagerpool.it.app.Ballast;
import io.eagerpool.settings.Setting;
import java.util.concurrent.locks.LockSupport;

/** A node whose heap is full for a while, and whose {@code maxThreads} keeps rising in etcd. */
final class FullHeapNode {
  private FullHeapNode() {}

  /** Takes the endpoints and the application. */
  public static void main(String[] args) {
    try (var pool = EagerPool.builder("http").build();
        var unused = Fleet.builder().endpoints(args[0]).application(args[1]).start()) {
      awaitChange(pool);

      Ballast.holdFor(SECONDS.toNanos(3));

      for (int i = 0; i < 3; i++) { // more than may have been under way
        awaitChange(pool);
      }
    }
  }

  private static void awaitChange(EagerPool pool) {
    int before = pool.settings().get(Setting.MAX_THREADS);
    long end = System.nanoTime() + SECONDS.toNanos(60);
    while (pool.settings().get(Setting.MAX_THREADS) == before) {
      if (System.nanoTime() - end > 0) {
        throw new AssertionError("The node does not follow the fleet");
      }
      LockSupport.parkNanos(1_000_000);
    }
  }
}
