package io.eagerpool.engine;

import io.eagerpool.task.TaskKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The eager queue: it declines a task that a new worker could run, so that the pool grows before it
 * queues. It has a lane for each {@link TaskKind}, and no bound, which is the {@link Ledger}'s job.
 */
final class TaskQueue {
  private final Census census;
  private final Ledger ledger;
  private final Fifo plumbing = new Fifo();
  private final Fifo accepted = new Fifo();
  private final Backlog backlog;

  TaskQueue(Census census, Ledger ledger, LongSupplier clock) {
    this.census = census;
    this.ledger = ledger;
    backlog = new Backlog(clock, PoolFuture::canBeDropped);
  }

  /**
   * Queues an admitted task, unless the pool should start a worker with it. A task never declines
   * its way past others that wait.
   */
  boolean offer(Runnable task, TaskKind kind) {
    long workers = census.read();
    if (Census.idle(workers) == 0 && census.canGrow(workers) && isEmpty()) {
      return false;
    }
    add(task, kind, census.isFull(workers));
    return true;
  }

  /** Queues a task that {@link #offer} declined, but for which no worker could be started. */
  void force(Runnable task, TaskKind kind) {
    add(task, kind, true);
  }

  private void add(Runnable task, TaskKind kind, boolean mustWait) {
    if (kind == TaskKind.NEW) {
      backlog.add(task, mustWait);
    } else {
      (kind == TaskKind.ACCEPTED ? accepted : plumbing).add(task);
    }
    ledger.onEnqueued();
  }

  boolean isEmpty() {
    return backlog.isEmpty() && accepted.isEmpty() && plumbing.isEmpty();
  }

  /** Takes the task to run next. */
  @Nullable Runnable poll() {
    Runnable task = pollUnshed();
    return task != null ? task : dequeued(backlog.poll(), TaskKind.NEW);
  }

  @Nullable Runnable pollPlumbing() {
    return dequeued(plumbing.poll(), TaskKind.PLUMBING);
  }

  /** Takes the oldest new task that may be dropped. The caller counts it as dequeued. */
  @Nullable Runnable evictOldest() {
    return backlog.pollOldest();
  }

  @Nullable Runnable pollExpired() {
    return dequeued(backlog.pollExpired(), TaskKind.NEW);
  }

  long nanosToExpiry() {
    return backlog.nanosToExpiry();
  }

  /** Returns the nanoseconds that the oldest task has waited. One with no stamp gets the guess. */
  long oldestWait(long now, long guessedArrival) {
    long longest = 0;
    for (Object head : new @Nullable Object[] {plumbing.peek(), accepted.peek(), backlog.peek()}) {
      if (head != null) {
        long since = head instanceof Stamped stamped ? stamped.since : guessedArrival;
        longest = Math.max(longest, now - since);
      }
    }
    return longest;
  }

  void setTimeLimit(long nanos) {
    backlog.setLimit(nanos);
  }

  void setFlooded(boolean flooded) {
    backlog.setFlooded(flooded);
  }

  /** Takes every task, and settles it. */
  List<Runnable> drain() {
    List<Runnable> tasks = new ArrayList<>();
    for (Runnable task; (task = pollAny()) != null; ) {
      tasks.add(Stamped.unwrap(task));
      ledger.onRemoved();
    }
    return tasks;
  }

  private @Nullable Runnable pollAny() {
    Runnable task = pollUnshed();
    return task != null ? task : dequeued(backlog.pollAny(), TaskKind.NEW);
  }

  private @Nullable Runnable pollUnshed() {
    Runnable task = pollPlumbing();
    return task != null ? task : dequeued(accepted.poll(), TaskKind.ACCEPTED);
  }

  private @Nullable Runnable dequeued(@Nullable Runnable task, TaskKind kind) {
    if (task != null) {
      ledger.onDequeued(kind);
    }
    return task;
  }
}
