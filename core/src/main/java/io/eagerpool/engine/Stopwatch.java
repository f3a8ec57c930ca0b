package io.eagerpool.engine;

import static java.util.Objects.requireNonNull;

import io.eagerpool.engine.Stamped.Sample;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Times the wait and the run of tasks. That takes three readings of the clock, which cost more than
 * all the rest of a dispatch, so at high rates it times a random sample.
 *
 * <p>Each period begins by timing every task. After each {@link #SAMPLES_A_STEP} samples the odds
 * halve, and a sample weighs twice as much. So the figures have no bias at any rate, a light load
 * is timed in full, and the cost grows with the logarithm of the rate.
 */
final class Stopwatch {
  private static final int SAMPLES_A_STEP = 1024;
  private static final int HIGHEST_EXPONENT = 12;

  /** Reached after about a million tasks in one period. */
  private static final int FLOOD_EXPONENT = 10;

  private final TaskRunner runner;
  private final Spinner spinner;
  private final TaskQueue queue;
  private final AtomicInteger samples = new AtomicInteger();
  private volatile @Nullable Timings timings;

  /** One task in two to the power of this is timed. */
  private volatile int exponent;

  private volatile long lastArrival = System.nanoTime();

  Stopwatch(TaskRunner runner, Spinner spinner, TaskQueue queue) {
    this.runner = runner;
    this.spinner = spinner;
    this.queue = queue;
  }

  void reportTo(@Nullable Timings timings) {
    this.timings = timings;
  }

  void beginPeriod() {
    samples.set(0);
    setExponent(0);
  }

  private void setExponent(int exponent) {
    this.exponent = exponent;
    queue.setFlooded(exponent >= FLOOD_EXPONENT);
  }

  /**
   * Returns when the latest sample to start was handed in. A task has no stamp only if many came
   * just before it, so this is close to the arrival of such a task at the head of the queue.
   */
  long lastArrival() {
    return lastArrival;
  }

  /** Returns the task, or a sample that holds it. It throws nothing. */
  Runnable sample(Runnable task) {
    int odds = exponent;
    if ((ThreadLocalRandom.current().nextInt() & ((1 << odds) - 1)) != 0 || timings == null) {
      return task;
    }
    if (samples.incrementAndGet() % SAMPLES_A_STEP == 0) {
      setExponent(Math.min(odds + 1, HIGHEST_EXPONENT));
    }
    try {
      return new Sample(task, System.nanoTime(), odds);
    } catch (OutOfMemoryError e) {
      return task; // it is already admitted, and must not be lost for a timing
    }
  }

  /** Runs a task or a sample, and tells whether it failed. */
  boolean run(Worker worker, Runnable task) {
    boolean failed;
    if (task instanceof Sample sample) {
      failed = runTimed(worker, sample);
    } else {
      worker.setTaskStart(Worker.UNTIMED);
      failed = runner.run(task);
    }
    worker.setTaskStart(Worker.NO_TASK);
    return failed;
  }

  private boolean runTimed(Worker worker, Sample sample) {
    Timings sink = requireNonNull(timings);
    long start = System.nanoTime();
    worker.setTaskStart(start);
    lastArrival = sample.since;
    sink.recordWait(start - sample.since, sample.weight());
    boolean failed = runner.run(sample.task);
    long nanos = System.nanoTime() - start;
    sink.recordRun(nanos, sample.weight());
    spinner.recordTask(nanos);
    return failed;
  }
}
