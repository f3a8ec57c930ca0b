package io.eagerpool.task;

/** A rejection policy of the user's own. */
@FunctionalInterface
public non-sealed interface RejectionHandler extends RejectionPolicy {
  /**
   * Takes over a task that the pool will not run. A task made by {@code submit} is its own {@link
   * java.util.concurrent.Future}: run it or cancel it, or its caller waits for ever.
   *
   * <p>This is called on the submitter's thread, which gets whatever it throws. For {@link
   * Rejection#QUEUE_TIME} alone it is called on the pool's housekeeping thread, where it must not
   * block, and throwing fails the task's future.
   */
  void rejected(Runnable task, Rejection reason);
}
