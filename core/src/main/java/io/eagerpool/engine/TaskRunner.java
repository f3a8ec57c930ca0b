package io.eagerpool.engine;

import io.eagerpool.task.TaskListener;
import java.util.List;

/** Runs the user's tasks and listeners, and keeps whatever they throw from the worker. */
final class TaskRunner {
  private final TaskListener[] listeners;

  TaskRunner(List<TaskListener> listeners) {
    this.listeners = listeners.toArray(TaskListener[]::new);
  }

  /** Runs a task, and tells whether it failed. */
  boolean run(Runnable task) {
    for (TaskListener listener : listeners) {
      try {
        listener.beforeTask(task);
      } catch (Throwable thrown) {
        report(thrown);
      }
    }
    Throwable failure;
    try {
      task.run();
      failure = PoolFuture.failureOf(task);
    } catch (Throwable thrown) {
      failure = thrown;
      report(thrown);
    }
    for (TaskListener listener : listeners) {
      try {
        listener.afterTask(task, failure);
      } catch (Throwable thrown) {
        report(thrown);
      }
    }
    return failure != null;
  }

  void tellTerminated() {
    for (TaskListener listener : listeners) {
      try {
        listener.terminated();
      } catch (Throwable thrown) {
        report(thrown);
      }
    }
  }

  /** Reports a failure where the JDK's pools do, but the thread lives on. */
  static void report(Throwable thrown) {
    try {
      Thread thread = Thread.currentThread();
      thread.getUncaughtExceptionHandler().uncaughtException(thread, thrown);
    } catch (Throwable ignored) {
      // The JVM, too, ignores what this handler throws.
    }
  }
}
