package io.eagerpool.engine;

import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** Chooses when each worker is replaced, so that what tasks left in its thread can be collected. */
final class Renewal {
  private final Dispatcher dispatcher;
  private final AtomicLong renewed = new AtomicLong();

  // Guarded by this.
  private final Set<Worker> due = new LinkedHashSet<>();
  private long lastTurn;

  Renewal(Dispatcher dispatcher) {
    this.dispatcher = dispatcher;
  }

  /** Renews every present worker, each as soon as it has no task. */
  void renewAtOnce() {
    dispatcher.workers().forEach(dispatcher::renew);
  }

  /** Renews every present worker, one at each {@link #takeTurn}. */
  synchronized void renewInTurn(long now, long delayNanos) {
    if (due.isEmpty()) {
      lastTurn = now - delayNanos;
    }
    due.addAll(dispatcher.workers());
  }

  /** The keeper's chore. The delay may have changed since the request; a negative one ends it. */
  synchronized long takeTurn(long now, long delayNanos) {
    if (delayNanos < 0) {
      due.clear();
    }
    for (Iterator<Worker> workers = due.iterator(); workers.hasNext(); ) {
      long waited = Math.max(0, now - lastTurn);
      if (waited < delayNanos) {
        return delayNanos - waited;
      }
      if (dispatcher.renew(workers.next())) {
        lastTurn = now;
      }
      workers.remove();
    }
    return Keeper.NEVER;
  }

  void onRenewed() {
    renewed.incrementAndGet();
  }

  long count() {
    return renewed.get();
  }
}
