package io.eagerpool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eagerpool.it.app.Ballast;
import io.eagerpool.statistics.Statistics;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * The child JVM of {@link FullHeapTest}. While its heap is full to the last byte, tasks are
 * submitted, run and expire, and pools try to grow and to sample. It uses no assertion library, for
 * which its heap is too small.
 */
final class FullHeap {
  private static final int WORKERS = 4;

  /** More than a deque starts with, so that the backlog has to grow. */
  private static final int TASKS = 40;

  /** Longer than the monitor's period and the queue's time limit. */
  private static final long FULL_FOR = MILLISECONDS.toNanos(1500);

  private final EagerPool pool;
  private final AtomicInteger ran = new AtomicInteger();
  private final Runnable count = ran::incrementAndGet;
  private final FutureTask<?>[] waiting =
      Stream.generate(() -> new FutureTask<>(count, null)).limit(TASKS).toArray(FutureTask[]::new);
  private volatile boolean held;
  private int accepted;

  private FullHeap(String name, int spare) {
    pool =
        EagerPool.builder(name)
            .maxThreads(WORKERS)
            .minSpareThreads(spare)
            .set("daemon", "true")
            .build();
    offer();
    await("a first task", () -> ran.get() == 1 && pool.statistics().busyThreads() == 0);
  }

  public static void main(String[] args) {
    linkFutureTask();
    var growing = new FullHeap("growing", 1);
    var draining = new FullHeap("draining", WORKERS);
    var expiring = new FullHeap("expiring", WORKERS);
    growing.hold(1);
    draining.holdAndQueue("1h");
    expiring.holdAndQueue("1s");

    Ballast.holdFor(
        FULL_FOR,
        () -> {
          for (int i = 0; i < 5; i++) {
            growing.offer();
            draining.offer();
          }
          growing.held = false;
          draining.held = false;
        });

    expiring.await(
        "expiry", () -> Arrays.stream(expiring.waiting).allMatch(FutureTask::isCancelled));
    expiring.held = false;
    growing.checkRecovery(0);
    draining.checkRecovery(0);
    expiring.checkRecovery(TASKS);
  }

  /** Its first run and first cancellation take memory, and would fail in the task, not the pool. */
  private static void linkFutureTask() {
    new FutureTask<>(() -> null).run();
    new FutureTask<>(() -> null).cancel(false);
  }

  private void offer() {
    try {
      pool.execute(count);
      accepted++;
    } catch (OutOfMemoryError refused) {
      // Then it must not run.
    }
  }

  private void hold(int workers) {
    held = true;
    var entered = new CountDownLatch(workers);
    for (int i = 0; i < workers; i++) {
      pool.execute(
          () -> {
            entered.countDown();
            while (held) {
              LockSupport.parkNanos(1_000_000);
            }
          });
    }
    await(workers + " tasks at once", () -> entered.getCount() == 0);
  }

  /** With a long limit nothing sorts the backlog before the workers do, under the full heap. */
  private void holdAndQueue(String maxQueueTime) {
    hold(WORKERS);
    pool.reconfigure(Map.of("maxQueueTime", maxQueueTime));
    Arrays.stream(waiting).forEach(pool::execute);
    accepted += TASKS;
  }

  private void checkRecovery(int expired) {
    await("each accepted task to run once", () -> ran.get() == accepted - expired);
    await("gauges that add up", () -> addsUp(pool.statistics()));
    long sampled = pool.parts.monitor.history("second", 0).get("time").size();
    await("a sample", () -> pool.parts.monitor.history("second", 0).get("time").size() > sampled);
    hold(WORKERS);
    held = false;
    pool.shutdown();
    await("termination", pool::isTerminated);
  }

  private static boolean addsUp(Statistics now) {
    return now.busyThreads() == 0
        && now.queueSize() == 0
        && now.submittedTasks() == now.completedTasks() + now.rejectedTasks();
  }

  private void await(String what, BooleanSupplier condition) {
    long end = System.nanoTime() + SECONDS.toNanos(20);
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - end > 0) {
        throw new AssertionError("Waited in vain for %s: %s".formatted(what, pool.statistics()));
      }
      LockSupport.parkNanos(1_000_000);
    }
  }
}
