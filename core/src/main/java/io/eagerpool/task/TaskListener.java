package io.eagerpool.task;

import org.jspecify.annotations.Nullable;

/**
 * Hears of each task and of the pool's end. What a listener throws goes to the thread's uncaught
 * exception handler, and stops neither the task nor other listeners.
 */
public interface TaskListener {
  /** Called on the worker, before it runs the task. */
  default void beforeTask(Runnable task) {}

  /** Called on the worker, with what the task threw or failed its future with, if anything. */
  default void afterTask(Runnable task, @Nullable Throwable failure) {}

  /** Called once, after the last task and before {@code awaitTermination} returns. */
  default void terminated() {}
}
