package io.eagerpool.engine;

import org.jspecify.annotations.Nullable;

/**
 * The parked workers. Tasks go to the newest, whose caches are warm, so that under light traffic
 * the oldest stay idle and can leave. The links are in the workers, so parking allocates nothing.
 * Guarded by the dispatcher's lock.
 */
final class IdleStack {
  private @Nullable Worker newest;
  private @Nullable Worker oldest;

  @Nullable Worker newest() {
    return newest;
  }

  @Nullable Worker oldest() {
    return oldest;
  }

  void push(Worker worker, long now) {
    worker.idleSince = now;
    worker.older = newest;
    if (newest == null) {
      oldest = worker;
    } else {
      newest.newer = worker;
    }
    newest = worker;
  }

  void remove(Worker worker) {
    if (worker.newer == null) {
      newest = worker.older;
    } else {
      worker.newer.older = worker.older;
    }
    if (worker.older == null) {
      oldest = worker.newer;
    } else {
      worker.older.newer = worker.newer;
    }
    worker.newer = null;
    worker.older = null;
  }
}
