package io.eagerpool.diagnosis;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Decides, from one look at the pool each second, when a diagnosis is due: once in each episode of
 * saturation, and so seldom that a pool which is always on the edge does not fill the log.
 */
final class Episodes {
  static final long CALM_NANOS = SECONDS.toNanos(10);
  static final long PERIOD_NANOS = MINUTES.toNanos(15);
  static final int MOST_IN_A_PERIOD = 3;

  private final Deque<Long> recent = new ArrayDeque<>();
  private boolean wasSaturated;
  private boolean diagnosed;
  private long lastSaturated;

  /** Tells whether to take a diagnosis now. One look may catch a mere burst, so it takes two. */
  boolean isDue(boolean saturated, long now) {
    boolean lasting = wasSaturated;
    wasSaturated = saturated;
    if (!saturated) {
      diagnosed &= now - lastSaturated < CALM_NANOS;
      return false;
    }
    lastSaturated = now;
    if (!lasting || diagnosed) {
      return false;
    }
    recent.removeIf(time -> now - time >= PERIOD_NANOS);
    if (recent.size() >= MOST_IN_A_PERIOD) {
      return false;
    }
    diagnosed = true;
    recent.add(now);
    return true;
  }

  /** The diagnosis that was last due has not been taken, and so is still owed. */
  void giveBack() {
    diagnosed = false;
    recent.pollLast();
  }
}
