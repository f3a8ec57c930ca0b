package io.eagerpool.engine;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The future of a submitted task, and the rules for ending any future whose task will not run. */
public final class PoolFuture<T extends @Nullable Object> extends FutureTask<T> {
  private final @Nullable Consumer<Future<T>> whenDone;

  /** Plain is enough: only the worker that ran the task reads it. */
  private @Nullable Throwable failure;

  /** Creates a future that tells {@code whenDone}, if given, however it ends. */
  public PoolFuture(Callable<T> callable, @Nullable Consumer<Future<T>> whenDone) {
    super(callable);
    this.whenDone = whenDone;
  }

  /**
   * Tells whether a task can be dropped and leave nobody waiting. These two kinds of the JDK's are
   * futures themselves, but their callers hold another future, which cannot be reached from them.
   */
  static boolean canBeDropped(Runnable task) {
    return !(task instanceof CompletableFuture.AsynchronousCompletionTask)
        && task.getClass().getNestHost() != ExecutorCompletionService.class;
  }

  /** Cancels the task's future, if it has one. */
  public static void cancel(Runnable task) {
    if (task instanceof Future<?> future) {
      future.cancel(false);
    }
  }

  /** Fails the task's future. One of another kind can only be cancelled. */
  static void fail(Runnable task, Throwable cause) {
    if (task instanceof PoolFuture<?> future) {
      future.setException(cause);
    } else {
      cancel(task);
    }
  }

  /** Returns what a task that has run threw into its future. */
  static @Nullable Throwable failureOf(Runnable task) {
    return task instanceof PoolFuture<?> future && !future.isCancelled() ? future.failure : null;
  }

  @Override
  protected void setException(Throwable cause) {
    failure = cause;
    super.setException(cause);
  }

  @Override
  protected void done() {
    if (whenDone != null) {
      whenDone.accept(this);
    }
  }
}
