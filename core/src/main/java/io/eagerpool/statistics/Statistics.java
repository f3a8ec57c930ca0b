package io.eagerpool.statistics;

/**
 * A pool's counts, read without stopping it. {@link Figure} says what each one means.
 *
 * <p>{@code threads = busyThreads + idleThreads} always holds. When no task is starting or ending,
 * and until {@code shutdownNow} takes tasks back, so does {@code submittedTasks = completedTasks +
 * rejectedTasks + busyThreads + queueSize}.
 */
public record Statistics(
    int threads,
    int busyThreads,
    int idleThreads,
    int queueSize,
    int peakThreads,
    int peakBusyThreads,
    int peakIdleThreads,
    int peakQueueSize,
    long submittedTasks,
    long completedTasks,
    long failedTasks,
    long rejectedTasks,
    long shedQueueFull,
    long shedQueueTime,
    long renewedThreads,
    long refusedThreadStarts) {

  /** The counts of a pool that has not started. */
  public static final Statistics NONE =
      new Statistics(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
}
