package io.eagerpool.statistics;

/** The life of a pool, with the JDK's meanings. A pool only moves down this list. */
public enum PoolState {
  /** Accepts tasks and runs them. */
  RUNNING,
  /** Accepts no task, and runs those that wait. */
  SHUTDOWN,
  /** Accepts no task, has given back those that waited, and has interrupted those that run. */
  STOP,
  /** No task or worker is left, and the listeners are being told. */
  TIDYING,
  /** The listeners have been told. */
  TERMINATED;

  /** Tells whether this is the given state or a later one. */
  public boolean isAtLeast(PoolState other) {
    return compareTo(other) >= 0;
  }
}
