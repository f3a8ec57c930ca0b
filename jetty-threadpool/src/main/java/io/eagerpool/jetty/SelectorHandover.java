package io.eagerpool.jetty;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.CountDownLatch;
import org.eclipse.jetty.io.ManagedSelector;
import org.eclipse.jetty.util.IO;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Moves a selector to a new thread, without touching its connections.
 *
 * <p>A thread leaves Jetty's selector loop in one way only: it has selected a blocking job, {@code
 * tryExecute} has given the loop to another thread, and the loop is taken when the job ends. A
 * quiet server selects nothing, and a request must not be that job. So:
 *
 * <ol>
 *   <li>This registers an empty pipe, which is writable at once, and offers itself as the job.
 *   <li>{@code tryExecute} starts the successor, which takes the loop up once the job has begun.
 *   <li>The successor comes to a halt inside the loop, and lets the job end. It must stand still:
 *       the loop looks free for a moment at each job, and the old thread would take it back.
 *   <li>When the old thread has ended, the successor goes on.
 * </ol>
 */
final class SelectorHandover implements ManagedSelector.Selectable, Runnable, Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(EagerThreadPool.class);
  private static final ThreadLocal<SelectorHandover> SELECTED = new ThreadLocal<>();

  /** Bounds the successor's waits, so that no fault can leave the selector unmanned. */
  private static final long PATIENCE_MILLIS = 5000;

  private static final long POLL_MILLIS = 10;

  private final ManagedSelector selector;
  private final Pipe pipe;
  private final CountDownLatch begun = new CountDownLatch(1);
  private final CountDownLatch halted = new CountDownLatch(1);
  private volatile @Nullable Thread successor;

  private SelectorHandover(ManagedSelector selector, Pipe pipe) {
    this.selector = selector;
    this.pipe = pipe;
  }

  /** Has a selector moved soon. */
  static void request(ManagedSelector selector) {
    selector.submit(nio -> register(selector, nio));
  }

  private static void register(ManagedSelector selector, Selector nio) {
    SelectorHandover handover = null;
    try {
      handover = new SelectorHandover(selector, nio.provider().openPipe());
      handover.pipe.sink().configureBlocking(false).register(nio, SelectionKey.OP_WRITE, handover);
    } catch (IOException | RuntimeException e) {
      IO.close(handover);
      if (selector.isRunning()) {
        LOG.warn("A selector keeps its thread, because no pipe could be opened", e);
      }
    }
  }

  @Override
  public Runnable onSelected() {
    close();
    SELECTED.set(this);
    return this;
  }

  /** Answers a strategy's {@code tryExecute}: true only if it has just selected a handover. */
  static boolean startSuccessor(Runnable loop, StandingJobs standing) {
    SelectorHandover handover = SELECTED.get();
    if (handover == null) {
      return false;
    }
    SELECTED.remove();
    try {
      handover.successor = standing.start(() -> handover.takeUp(loop), true);
      return true;
    } catch (OutOfMemoryError refused) {
      LOG.warn("A selector keeps its thread, because no other could be started", refused);
      return false;
    }
  }

  private void takeUp(Runnable loop) {
    awaitQuietly(begun, PATIENCE_MILLIS);
    loop.run();
  }

  /** The old thread's last job. */
  @Override
  public void run() {
    if (successor == null) {
      return;
    }
    Thread leaving = Thread.currentThread();
    selector.submit(nio -> haltUntilEnded(leaving));
    begun.countDown();
    while (!awaitQuietly(halted, POLL_MILLIS) && selector.isRunning()) {
      // A selector that stops may never come to the update.
    }
  }

  private void haltUntilEnded(Thread leaving) {
    halted.countDown();
    try {
      if (!leaving.equals(Thread.currentThread())) {
        leaving.join(PATIENCE_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void updateKey() {}

  @Override
  public void replaceKey(SelectionKey key) {}

  @Override
  public void close() {
    IO.close(pipe.sink());
    IO.close(pipe.source());
  }

  /** Drops an interrupt, which the application may have left, and which would make this spin. */
  private static boolean awaitQuietly(CountDownLatch latch, long millis) {
    try {
      return latch.await(millis, MILLISECONDS);
    } catch (InterruptedException e) {
      return false;
    }
  }
}
