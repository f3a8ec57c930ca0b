package io.eagerpool.task;

/** Why a pool will not run a task. */
public enum Rejection {
  /** Every worker was busy and {@code maxQueueSize} tasks were waiting. */
  QUEUE_FULL,
  /** The task waited for {@code maxQueueTime}. */
  QUEUE_TIME,
  /** The pool was shut down. */
  SHUTDOWN
}
