package io.eagerpool.diagnosis;

import static java.lang.System.Logger.Level.ERROR;
import static java.lang.System.Logger.Level.WARNING;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.eagerpool.diagnosis.Evidence.Demand;
import io.eagerpool.engine.Log;
import io.eagerpool.monitoring.Monitor;
import io.eagerpool.monitoring.Sample;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a pool's diagnoses: when asked, and when the pool saturates. */
public final class Diagnostician {
  static final int KEPT = 5;

  /** How long the CPU is watched before the stacks are taken. */
  private static final long WATCH_NANOS = MILLISECONDS.toNanos(250);

  /**
   * The next caller waits this long for each frame taken, which is about ten times the JVM's pause
   * for it. The time that the stacks took is no measure: on a busy machine most of it is waiting.
   */
  private static final long REST_NANOS_A_FRAME = 10_000;

  private static final long LONGEST_REST_NANOS = SECONDS.toNanos(3);

  private final String pool;
  private final Monitor monitor;
  private final Supplier<Map<Thread, String>> requestPaths;
  private final BiFunction<Runnable, String, Thread> serviceThreads;
  private final AtomicReference<List<Diagnosis>> automatic = new AtomicReference<>(List.of());

  /** Set when a pool had room again by the time that its automatic diagnosis began. */
  private final AtomicBoolean missed = new AtomicBoolean();

  // The monitor thread's own.
  private final Episodes episodes = new Episodes();
  private @Nullable CpuClock lastSaturatedSample;

  // Guarded by this.
  private @Nullable Diagnosis latest;
  private long latestBegan;
  private long restUntil = System.nanoTime();

  /**
   * Starts nothing.
   *
   * @param requestPaths tells, on a server, what each worker is serving
   * @param serviceThreads makes a thread, for the named job, that is no worker
   */
  public Diagnostician(
      String pool,
      Monitor monitor,
      Supplier<Map<Thread, String>> requestPaths,
      BiFunction<Runnable, String, Thread> serviceThreads) {
    this.pool = pool;
    this.monitor = monitor;
    this.requestPaths = requestPaths;
    this.serviceThreads = serviceThreads;
  }

  /** Called each second, on the monitor's thread. */
  public void onSample(Sample sample) {
    boolean saturated = Demand.of(sample.snapshot()).isSaturated();
    CpuClock since = lastSaturatedSample;
    lastSaturatedSample = saturated ? CpuClock.read() : null;
    if (missed.getAndSet(false)) {
      episodes.giveBack();
    }
    if (episodes.isDue(saturated, sample.nanos()) && since != null) {
      // Not on this thread, which owes alerts on time: the log's lock may be the very trouble.
      Runnable job = () -> recordSaturation(since);
      try {
        serviceThreads.apply(job, "diagnosis").start();
      } catch (OutOfMemoryError noThread) {
        job.run();
      }
    }
  }

  private void recordSaturation(CpuClock since) {
    try {
      Demand demand = Demand.of(monitor.snapshot());
      if (!demand.isSaturated()) {
        missed.set(true);
        return;
      }
      Diagnosis diagnosis = Diagnosis.of(capture(demand, since));
      automatic.updateAndGet(
          older -> Stream.concat(Stream.of(diagnosis), older.stream()).limit(KEPT).toList());
      Log.write(
          WARNING,
          () ->
              "Pool %s is saturated. %s\n%s"
                  .formatted(
                      diagnosis.pool(), diagnosis.verdict().sentence(), Report.of(diagnosis)));
    } catch (RuntimeException | Error failure) {
      Log.write(ERROR, () -> "Pool " + pool + " is saturated, and its diagnosis failed", failure);
    }
  }

  /**
   * Takes a diagnosis, from stacks that are never older than the call. Callers that come together
   * share one, and those that follow each other are paced, so no number of them hurts the server.
   */
  public Map<String, Object> diagnose() {
    return Fields.of(takenAfter(System.nanoTime()));
  }

  private synchronized Diagnosis takenAfter(long asked) {
    if (latest == null || latestBegan - asked <= 0) {
      CpuClock since = CpuClock.read();
      sleep(Math.max(WATCH_NANOS, restUntil - since.nanos()));
      latestBegan = System.nanoTime();
      latest = null; // or a failure below would leave the old one, passing for new
      Evidence evidence = capture(Demand.of(monitor.snapshot()), since);
      restUntil =
          System.nanoTime() + Math.min(LONGEST_REST_NANOS, REST_NANOS_A_FRAME * evidence.frames());
      latest = Diagnosis.of(evidence);
    }
    return latest;
  }

  /** Returns the automatic diagnoses, the newest first. */
  public List<Map<String, Object>> diagnoses() {
    return requireNonNull(automatic.get()).stream().map(Fields::of).toList();
  }

  private Evidence capture(Demand demand, CpuClock since) {
    var cpu = CpuClock.read().since(since, Runtime.getRuntime().availableProcessors());
    return new Capture(ManagementFactory.getThreadMXBean(), monitor::running, requestPaths)
        .take(pool, demand, cpu);
  }

  private static void sleep(long nanos) {
    try {
      NANOSECONDS.sleep(nanos);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("The diagnosis was interrupted", e);
    }
  }
}
