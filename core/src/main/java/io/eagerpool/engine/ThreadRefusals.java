package io.eagerpool.engine;

import static java.lang.System.Logger.Level.WARNING;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

/**
 * Says when to try again after the system refused a thread, and reports the trouble once. Refusals
 * less than a minute apart are one spell, in which the pause doubles.
 */
final class ThreadRefusals {
  private static final long FIRST_PAUSE = MILLISECONDS.toNanos(20);
  private static final long LONGEST_PAUSE = SECONDS.toNanos(1);
  private static final long SPELL_GAP = MINUTES.toNanos(1);

  private final String pool;
  private volatile long count;
  private long last;
  private long pause;

  ThreadRefusals(String pool) {
    this.pool = pool;
  }

  void record(Throwable cause, int workers, long now) {
    if (beginsSpell(now)) {
      Log.write(
          WARNING,
          () ->
              "Pool %s could not start a thread (%s). It goes on with %s workers, and will try again"
                  .formatted(pool, cause, workers));
    }
  }

  private synchronized boolean beginsSpell(long now) {
    boolean first = count == 0 || now - last > SPELL_GAP;
    pause = first ? FIRST_PAUSE : Math.min(2 * pause, LONGEST_PAUSE);
    last = now;
    count = count + 1;
    return first;
  }

  synchronized long nanosToRetry(long now) {
    return count == 0 ? FIRST_PAUSE : pause - (now - last);
  }

  long count() {
    return count;
  }
}
