package io.eagerpool.engine;

/**
 * Says how many workers should be searching at once.
 *
 * <p>One is enough for short tasks: it wakes the next as it finds work, and by then the first is
 * back for more, so a burst is served by a few threads. But tasks that block would then start one
 * wake-up after another. So the chain widens by one with each task that is found while none ends.
 */
final class WakeChain {
  // Plain is enough: a lost update only makes the chain a little wider or narrower.
  private long lastCompleted;
  private int width;

  /** Called when a searcher has found a task, with the ledger's counts. */
  int searchersWanted(long completed, int queued) {
    int wanted = completed == lastCompleted ? Math.min(width + 1, queued) : 0;
    lastCompleted = completed;
    width = wanted;
    return wanted;
  }
}
