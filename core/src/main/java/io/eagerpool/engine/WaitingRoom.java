package io.eagerpool.engine;

import io.eagerpool.task.Rejection;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a submitter that chose to wait for room does so. While nobody waits, it costs a worker one
 * read. A submitter counts itself before it looks for room, and a worker makes room before it looks
 * for submitters, so one of them sees the other.
 */
final class WaitingRoom {
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition roomMade = lock.newCondition();
  private final AtomicInteger submitters = new AtomicInteger();

  /** Repeats an admission while it finds the queue full, for at most the given time. */
  @Nullable Rejection retry(Supplier<@Nullable Rejection> admission, long nanos)
      throws InterruptedException {
    lock.lockInterruptibly();
    submitters.incrementAndGet();
    try {
      Rejection rejection;
      while ((rejection = admission.get()) == Rejection.QUEUE_FULL && nanos > 0) {
        nanos = roomMade.awaitNanos(nanos);
      }
      return rejection;
    } finally {
      submitters.decrementAndGet();
      lock.unlock();
    }
  }

  void wakeOne() {
    if (submitters.get() > 0) {
      underLock(roomMade::signal);
    }
  }

  void wakeAll() {
    if (submitters.get() > 0) {
      underLock(roomMade::signalAll);
    }
  }

  private void underLock(Runnable action) {
    lock.lock();
    try {
      action.run();
    } finally {
      lock.unlock();
    }
  }
}
