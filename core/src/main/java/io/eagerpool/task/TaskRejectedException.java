package io.eagerpool.task;

import java.util.concurrent.RejectedExecutionException;

/** Thrown to a submitter, or set as the failure of a future, when a pool will not run a task. */
public final class TaskRejectedException extends RejectedExecutionException {
  private final Rejection reason;

  /** Creates an exception with a message that names the pool and the limit. */
  public TaskRejectedException(String message, Rejection reason) {
    super(message);
    this.reason = reason;
  }

  /** Returns why the task was rejected. */
  public Rejection reason() {
    return reason;
  }
}
