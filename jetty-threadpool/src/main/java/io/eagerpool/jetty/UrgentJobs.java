package io.eagerpool.jetty;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.eagerpool.ServerPool;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Runs what Jetty gives to {@code ThreadPool.executeImmediately} while every worker is busy: the
 * news that a request has failed or timed out.
 *
 * <p>Such a job cannot wait for a worker, since it may be what frees one. It cannot use the
 * reserve, since it calls the application's listeners. Refused, it would get a thread from Jetty,
 * one for each stream that a client resets. So it has a few threads here, started on demand.
 */
final class UrgentJobs {
  private static final int MOST_THREADS = 8;
  private static final int IDLE_SECONDS = 5;

  private final ServerPool pool;
  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
  private final AtomicLong made = new AtomicLong();

  // Guarded by this. The prefix is null while the pool is stopped.
  private @Nullable String namePrefix;
  private @Nullable ExecutorService executor;

  UrgentJobs(ServerPool pool) {
    this.pool = pool;
  }

  synchronized void start(String poolName) {
    namePrefix = "eagerpool-" + poolName + "-urgent-";
  }

  synchronized void stop() {
    namePrefix = null;
    renew();
  }

  /** Takes a job, if it is one of Jetty's own. */
  boolean offer(Runnable job) {
    return job.getClass().getName().startsWith("org.eclipse.jetty.") && execute(job);
  }

  /** Lets the present threads finish their jobs and end. */
  synchronized void renew() {
    if (executor != null) {
      executor.shutdown();
      executor = null;
    }
  }

  List<Thread> threads() {
    return List.copyOf(threads);
  }

  private synchronized boolean execute(Runnable job) {
    String prefix = namePrefix;
    if (prefix == null) {
      return false;
    }
    if (executor == null) {
      var fresh =
          new ThreadPoolExecutor(
              MOST_THREADS,
              MOST_THREADS,
              IDLE_SECONDS,
              SECONDS,
              new LinkedBlockingQueue<>(),
              body -> newThread(body, prefix));
      fresh.allowCoreThreadTimeOut(true);
      executor = fresh;
    }
    try {
      executor.execute(job);
      return true;
    } catch (OutOfMemoryError noThread) {
      return false; // Jetty then runs the job on the caller
    }
  }

  private Thread newThread(Runnable body, String prefix) {
    Thread thread =
        pool.newThread(
            () -> {
              threads.add(Thread.currentThread());
              try {
                body.run();
              } finally {
                threads.remove(Thread.currentThread());
              }
            });
    thread.setName(prefix + made.incrementAndGet());
    thread.setDaemon(true);
    return thread;
  }
}
