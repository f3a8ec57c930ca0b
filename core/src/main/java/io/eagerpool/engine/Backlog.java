package io.eagerpool.engine;

import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The lane of new tasks: their order, their ages and their expiry. It has no thread of its own.
 *
 * <p>Tasks always arrive in a lock-free queue, and with no time limit workers take them straight
 * from it. Whatever needs their ages or their other end first moves them to a deque, under a lock
 * that submitters share only to evict.
 *
 * <p>Tasks are served in order until the lane has not been empty for the whole time limit. It is
 * then a standing queue, where serving the oldest would make every task wait nearly the limit. So
 * the newest is served, while its client still waits, and the oldest expire.
 *
 * <p>A task is moved only once there is room at its new place, so a full heap loses none.
 */
final class Backlog {
  static final long NO_LIMIT = Long.MAX_VALUE;

  private final LongSupplier clock;
  private final Predicate<Runnable> isDroppable;
  private final Fifo arrivals = new Fifo();

  // Guarded by this. Each holds only tasks older than those of the one before.
  private final Line<Stamped> waiters = new Line<>();
  private final Line<Runnable> undroppable = new Line<>();
  private final Line<Runnable> expired = new Line<>();

  /** False only if {@code waiters} and {@code undroppable} are empty. */
  private volatile boolean holding;

  private volatile long limitNanos = NO_LIMIT;
  private volatile long lastEmpty;
  private volatile boolean flooded;

  Backlog(LongSupplier clock, Predicate<Runnable> isDroppable) {
    this.clock = clock;
    this.isDroppable = isDroppable;
    lastEmpty = clock.getAsLong();
  }

  void setLimit(long nanos) {
    if (limitNanos == NO_LIMIT) {
      lastEmpty = clock.getAsLong();
    }
    limitNanos = nanos;
  }

  /** Says whether tasks come by the million. */
  void setFlooded(boolean flooded) {
    this.flooded = flooded;
  }

  /**
   * Adds a task. Reading the clock costs as much as the rest of a submission, so with no limit a
   * task is stamped only if it must wait and is not one of a flood. The stamp serves a limit that
   * is set later, and the other tasks are aged from that change.
   */
  void add(Runnable task, boolean mustWait) {
    boolean limited = limitNanos != NO_LIMIT;
    if (!limited && (!mustWait || flooded)) {
      arrivals.add(task);
      return;
    }
    Stamped stamped =
        task instanceof Stamped sample ? sample : new Stamped(task, clock.getAsLong());
    if (limited && isEmpty()) {
      lastEmpty = stamped.since;
    }
    arrivals.add(stamped);
  }

  /** Tells whether no task is there to run. It reads in the direction that tasks move. */
  boolean isEmpty() {
    return arrivals.isEmpty() && !holding;
  }

  /** Returns the oldest task, with its stamp if it has one, and leaves it there. */
  @Nullable Object peek() {
    if (!holding) {
      return arrivals.peek();
    }
    synchronized (this) {
      return undroppable.isEmpty() ? waiters.peek() : undroppable.peek();
    }
  }

  /**
   * Takes the task to run next, which may be a sample. It never returns one that could have
   * expired.
   */
  @Nullable Runnable poll() {
    if (limitNanos == NO_LIMIT && !holding) {
      return Stamped.toRun(arrivals.poll());
    }
    return isEmpty() ? null : pollByAge();
  }

  private synchronized @Nullable Runnable pollByAge() {
    long now = sort();
    Runnable task = undroppable.poll();
    if (task == null) {
      task = now - lastEmpty >= limitNanos ? waiters.pollLast() : waiters.poll();
    }
    return afterRemoving(Stamped.toRun(task));
  }

  /** Takes the oldest task that may be dropped. */
  synchronized @Nullable Runnable pollOldest() {
    sort();
    for (Stamped oldest; undroppable.makeRoom() && (oldest = waiters.poll()) != null; ) {
      if (isDroppable.test(oldest.task)) {
        return afterRemoving(oldest.task);
      }
      undroppable.add(oldest);
    }
    return afterRemoving(null);
  }

  /** Takes a task that has outwaited the limit. */
  synchronized @Nullable Runnable pollExpired() {
    if (expired.isEmpty() && limitNanos != NO_LIMIT) {
      sort();
    }
    return afterRemoving(expired.poll());
  }

  /** Takes any task, the oldest first. */
  synchronized @Nullable Runnable pollAny() {
    sort();
    Runnable task = expired.isEmpty() ? undroppable.poll() : expired.poll();
    return afterRemoving(Stamped.toRun(task != null ? task : waiters.poll()));
  }

  /** Returns the nanoseconds within which no task expires, of those here or yet to come. */
  synchronized long nanosToExpiry() {
    if (!expired.isEmpty()) {
      return 0;
    }
    Stamped oldest = waiters.peek();
    long limit = limitNanos;
    return oldest == null || limit == NO_LIMIT ? limit : limit - (clock.getAsLong() - oldest.since);
  }

  /** Moves the arrivals to the deque, and the overdue out of it. Returns the time. */
  private long sort() {
    long now = clock.getAsLong();
    if (!arrivals.isEmpty()) {
      holding = true; // first, so that isEmpty cannot miss a task on its way
      takeInArrivals(now);
    }
    setAsideOverdue(now);
    return now;
  }

  private void takeInArrivals(long now) {
    Runnable task;
    while (waiters.makeRoom() && undroppable.makeRoom() && (task = arrivals.poll()) != null) {
      try {
        waiters.add(task instanceof Stamped stamped ? stamped : new Stamped(task, now));
      } catch (OutOfMemoryError noStamp) {
        undroppable.add(task); // with no age it cannot expire
      }
    }
  }

  private void setAsideOverdue(long now) {
    Stamped oldest;
    while ((oldest = waiters.peek()) != null
        && now - oldest.since >= limitNanos
        && expired.makeRoom()
        && undroppable.makeRoom()) {
      if (isDroppable.test(oldest.task)) {
        expired.add(oldest.task);
      } else {
        undroppable.add(oldest);
      }
      waiters.poll();
    }
  }

  private @Nullable Runnable afterRemoving(@Nullable Runnable task) {
    if (holding && waiters.isEmpty() && undroppable.isEmpty()) {
      holding = false;
    }
    return task;
  }
}
