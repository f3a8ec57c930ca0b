package io.eagerpool.jetty;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.eclipse.jetty.io.ManagedSelector;
import org.eclipse.jetty.util.IO;
import org.eclipse.jetty.util.thread.strategy.AdaptiveExecutionStrategy;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Moves a selector to a new thread, without touching its connections.
 *
 * <p>A thread leaves Jetty's selector loop in one way only: it has selected a blocking job, {@code
 * tryExecute} has given the loop to another thread, and that thread has taken it up by the time the
 * job ends. A quiet server selects nothing, and a request must not be that job. So this registers
 * an empty pipe, which is writable at once, and is itself the job.
 */
final class SelectorHandover
    implements ManagedSelector.SelectorUpdate, ManagedSelector.Selectable, Runnable, Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(EagerThreadPool.class);
  private static final ThreadLocal<SelectorHandover> SELECTED = new ThreadLocal<>();
  private static final ThreadLocal<Thread> PREDECESSOR = new ThreadLocal<>();

  /** Bounds each thread's wait for the other, so that no fault can leave the selector unmanned. */
  private static final long PATIENCE = SECONDS.toNanos(5);

  private volatile @Nullable Pipe pipe;
  private volatile @Nullable AdaptiveExecutionStrategy loop;

  /** Answers a strategy's {@code tryExecute}: true only if it has just selected a handover. */
  static boolean startSuccessor(Runnable strategy, StandingJobs standing) {
    SelectorHandover handover = SELECTED.get();
    if (handover == null || !(strategy instanceof AdaptiveExecutionStrategy loop)) {
      return false;
    }
    SELECTED.remove();
    // The loop must not fall idle again while the thread that last left it may still be looking.
    Thread predecessor = PREDECESSOR.get();
    await(() -> predecessor == null || !predecessor.isAlive());
    Thread leaving = Thread.currentThread();
    Runnable successor =
        () -> {
          PREDECESSOR.set(leaving);
          await(loop::isIdle); // any sooner, it would find the loop taken and leave
          loop.run();
        };
    try {
      standing.start(successor, true);
    } catch (OutOfMemoryError refused) {
      LOG.warn("A selector keeps its thread, because no other could be started", refused);
      return false;
    }
    handover.loop = loop;
    return true;
  }

  @Override
  public void update(Selector selector) {
    try {
      Pipe opened = selector.provider().openPipe();
      pipe = opened;
      opened.sink().configureBlocking(false).register(selector, SelectionKey.OP_WRITE, this);
    } catch (IOException e) {
      close();
      LOG.warn("A selector keeps its thread, because no pipe could be opened", e);
    }
  }

  @Override
  public Runnable onSelected() {
    close();
    SELECTED.set(this);
    return this;
  }

  /** Holds the old thread back, or it would take the idle loop up again. */
  @Override
  public void run() {
    AdaptiveExecutionStrategy given = loop;
    if (given != null) {
      await(() -> !given.isIdle() || !given.isRunning());
    }
  }

  @Override
  public void updateKey() {}

  @Override
  public void replaceKey(SelectionKey key) {}

  @Override
  public void close() {
    Pipe opened = pipe;
    if (opened != null) {
      IO.close(opened.sink());
      IO.close(opened.source());
    }
  }

  private static void await(BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean() && System.nanoTime() - start < PATIENCE) {
      LockSupport.parkNanos(MICROSECONDS.toNanos(50));
    }
  }
}
