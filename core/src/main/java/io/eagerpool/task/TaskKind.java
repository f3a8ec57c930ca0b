package io.eagerpool.task;

/** How a task is treated while every worker is busy. Workers serve the kinds in this order. */
public enum TaskKind {
  /**
   * A server's own work that runs no application code. It moves to the reserve, and never waits.
   */
  PLUMBING,
  /** Part of a request under way, or anything unknown. It waits in order, and is never shed. */
  ACCEPTED,
  /** A new request, or any task of a plain pool. It waits within the queue's two limits. */
  NEW
}
