package io.eagerpool.benchmarks.pools;

import io.eagerpool.EagerPool;
import io.eagerpool.benchmarks.report.Sample;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The costs of a pool of a given size with a queue of a given length. */
public final class ScaleProbe {
  /** What {@link #main} prints, in order. */
  static final List<String> FIGURES =
      List.of("Queue and run a task, ns", "Read the statistics, ns", "Resize, µs");

  private static final Logger CHANGE_LOG = Logger.getLogger("io.eagerpool");

  private ScaleProbe() {}

  /** Takes the numbers of threads and of queued tasks. */
  public static void main(String[] args) throws InterruptedException {
    int threads = Integer.parseInt(args[0]);
    int queued = Integer.parseInt(args[1]);
    CHANGE_LOG.setLevel(Level.WARNING);
    EagerPool pool = EagerPool.builder("scale").maxThreads(threads).set("daemon", true).build();

    // All workers but one stay busy throughout. That one drains each backlog.
    Probe.hold(pool, threads - 1, new Semaphore(0));
    var perTask = new Sample();
    for (int i = 0; i < 10_000_000 / queued; i++) {
      var release = new Semaphore(0);
      Probe.hold(pool, 1, release);
      long start = System.nanoTime();
      CountDownLatch done = fill(pool, queued);
      release.release();
      done.await();
      perTask.add((System.nanoTime() - start) / (double) queued);
    }
    System.out.println(perTask.median());

    Probe.hold(pool, 1, new Semaphore(0));
    fill(pool, queued);
    var perRead = new Sample();
    var perResize = new Sample();
    for (int i = 0; i < 300; i++) {
      long start = System.nanoTime();
      for (int read = 0; read < 10_000; read++) {
        if (pool.statistics().queueSize() != queued) {
          throw new IllegalStateException("the queue moved: " + pool);
        }
      }
      long middle = System.nanoTime();
      for (int resize = 0; resize < 100; resize++) {
        int less = resize % 2;
        pool.reconfigure(Map.of("maxThreads", threads - less, "maxQueueSize", queued - less));
      }
      perRead.add((middle - start) / 10_000.0);
      perResize.add((System.nanoTime() - middle) / 100_000.0);
    }
    System.out.println(perRead.median());
    System.out.println(perResize.median());
  }

  private static CountDownLatch fill(EagerPool pool, int tasks) {
    var done = new CountDownLatch(tasks);
    Runnable task = done::countDown;
    for (int i = 0; i < tasks; i++) {
      pool.execute(task);
    }
    return done;
  }
}
