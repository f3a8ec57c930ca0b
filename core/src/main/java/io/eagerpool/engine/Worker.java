package io.eagerpool.engine;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** What the {@link Dispatcher} knows of one worker thread. */
final class Worker {
  /**
   * A role from {@link Census}. Others change it only from PARKED, under the dispatcher's lock; the
   * worker makes every other change.
   */
  volatile long role;

  /** Set by renewal: the worker starts no further task. */
  volatile boolean outdated;

  /** Null until the worker runs. */
  volatile @Nullable Thread thread;

  /** A task given with the BUSY role. Plain is enough: the write to {@code role} publishes it. */
  @Nullable Runnable handed;

  // The worker's place in the IdleStack, guarded by the dispatcher's lock.
  long idleSince;
  @Nullable Worker newer;
  @Nullable Worker older;

  @Nullable Runnable takeHanded() {
    Runnable task = handed;
    handed = null;
    return task;
  }

  /** Parks until another thread gives this worker a role. */
  void awaitRole() {
    while (role == Census.PARKED) {
      Thread.interrupted(); // a stray interrupt would turn this loop into a spin
      LockSupport.park(this);
    }
  }

  void unpark() {
    LockSupport.unpark(thread);
  }
}
