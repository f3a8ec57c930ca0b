package io.eagerpool;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.eagerpool.engine.PoolFuture;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** {@code invokeAny}. The inherited one hides each future in another, so it cannot be shed. */
final class FirstResult {
  private FirstResult() {}

  static <T extends @Nullable Object> T of(
      Collection<? extends Callable<T>> tasks, Executor pool, long nanos)
      throws InterruptedException, ExecutionException, TimeoutException {
    if (tasks.isEmpty()) {
      throw new IllegalArgumentException("invokeAny needs at least one task");
    }
    long start = System.nanoTime();
    BlockingQueue<Future<T>> ended = new LinkedBlockingQueue<>();
    List<PoolFuture<T>> futures =
        tasks.stream().map(task -> new PoolFuture<T>(task, ended::add)).toList();
    try {
      int submitted = 0;
      for (int failed = 1; ; failed++) {
        while (ended.isEmpty() && submitted < futures.size()) {
          pool.execute(futures.get(submitted++));
        }
        Future<T> next = ended.poll(Math.max(0, nanos) - (System.nanoTime() - start), NANOSECONDS);
        if (next == null) {
          throw new TimeoutException("no task gave a result in time");
        }
        try {
          return next.get();
        } catch (ExecutionException | CancellationException e) {
          if (failed == futures.size()) {
            throw e instanceof ExecutionException last ? last : new ExecutionException(e);
          }
        }
      }
    } finally {
      futures.forEach(future -> future.cancel(true));
    }
  }
}
