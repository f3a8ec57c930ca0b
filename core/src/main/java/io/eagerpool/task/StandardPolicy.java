package io.eagerpool.task;

import java.util.Locale;

/** The JDK's four rejection policies. Unlike the JDK's, they cancel a discarded task's future. */
public enum StandardPolicy implements RejectionPolicy {
  /** Throws {@link TaskRejectedException} to the submitter. */
  ABORT,
  /** Runs the task on the submitter's thread, or discards it once the pool is shut down. */
  CALLER_RUNS,
  /** Discards the task. */
  DISCARD,
  /** Discards the task that has waited longest, and queues the new one. */
  DISCARD_OLDEST;

  /** Returns the name used in settings, such as {@code discard-oldest}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
