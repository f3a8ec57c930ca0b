package io.eagerpool.jetty;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.eagerpool.EagerPool;
import java.io.Closeable;
import java.util.List;
import java.util.function.Supplier;
import org.eclipse.jetty.util.IO;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stops a pool as Jetty expects: wait half the time, interrupt, wait the rest, close what is left.
 *
 * <p>It waits for threads and not for termination, because a request may stop its own server. That
 * thread is neither awaited nor left interrupted.
 */
final class OrderlyStop {
  private static final Logger LOG = LoggerFactory.getLogger(EagerThreadPool.class);

  private final EagerPool pool;
  private final Supplier<List<Thread>> threads;
  private boolean interrupted = Thread.interrupted();

  private OrderlyStop(EagerPool pool, Supplier<List<Thread>> threads) {
    this.pool = pool;
    this.threads = threads;
  }

  /** Ends a pool that is already shut down. */
  static void run(EagerPool pool, Supplier<List<Thread>> threads, long timeoutMillis) {
    new OrderlyStop(pool, threads).stop(MILLISECONDS.toNanos(timeoutMillis) / 2);
  }

  private void stop(long halfNanos) {
    await(halfNanos);
    List<Runnable> unrun = pool.shutdownNow();
    Thread.interrupted();
    others().forEach(Thread::interrupt);
    await(halfNanos);
    if (halfNanos > 0) {
      others().forEach(thread -> LOG.warn("Could not stop {}", thread));
    }
    int lost = 0;
    for (Runnable job : unrun) {
      if (job instanceof Closeable closeable) {
        IO.close(closeable);
      } else {
        lost++;
      }
    }
    if (lost > 0) {
      LOG.warn("Stopped with {} jobs that were neither run nor closed", lost);
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void await(long nanos) {
    long start = System.nanoTime();
    for (long left = nanos; left > 0; left = nanos - (System.nanoTime() - start)) {
      List<Thread> alive = others();
      try {
        if (!alive.isEmpty()) {
          NANOSECONDS.timedJoin(alive.get(0), left);
        } else if (threads.get().contains(Thread.currentThread())
            || pool.awaitTermination(1, MILLISECONDS)) { // a worker may have yet to begin
          return;
        }
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
  }

  private List<Thread> others() {
    return threads.get().stream()
        .filter(thread -> thread.isAlive() && !thread.equals(Thread.currentThread()))
        .toList();
  }
}
