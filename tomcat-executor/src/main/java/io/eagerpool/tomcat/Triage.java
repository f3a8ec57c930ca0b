package io.eagerpool.tomcat;

import static io.eagerpool.task.TaskKind.ACCEPTED;
import static io.eagerpool.task.TaskKind.NEW;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.apache.tomcat.util.net.SocketEvent.OPEN_READ;
import static org.apache.tomcat.util.net.SocketEvent.OPEN_WRITE;

import io.eagerpool.ServerPool;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.juli.logging.Log;
import org.apache.juli.logging.LogFactory;
import org.apache.tomcat.util.net.NioChannel;
import org.apache.tomcat.util.net.NioEndpoint;
import org.apache.tomcat.util.net.NioEndpoint.NioSocketWrapper;
import org.apache.tomcat.util.net.SecureNioChannel;
import org.apache.tomcat.util.net.SocketBufferHandler;
import org.apache.tomcat.util.net.SocketEvent;
import org.apache.tomcat.util.net.SocketProcessorBase;

/**
 * Takes one event of a connection through a saturated pool, so that only a request waits as one.
 *
 * <p>To Tomcat, "readable" is one task, whether it brings a step of a TLS handshake, HTTP/2's
 * preface, the client's close or a request. This does the handshake's step alone, then reads what
 * has arrived into the connection's own buffer, where Tomcat will find it, and decides by that.
 * None of it blocks. Tomcat's task is run at most once, and is left to the collector if not needed.
 */
final class Triage {
  private static final Log LOG = LogFactory.getLog(EagerExecutor.class);

  /** The log to which Tomcat's manual sends those who debug handshakes. */
  private static final Log HANDSHAKE_LOG =
      LogFactory.getLog(NioEndpoint.class.getName() + ".handshake");

  private static final ByteBuffer HTTP2_PREFACE =
      US_ASCII.encode("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n");

  /**
   * An event often comes just before the thread that asked for it lets go of the connection. One
   * that holds on for longer than this is running the application.
   */
  private static final long HANDOVER_MILLIS = 250;

  private final ServerPool pool;
  private final Runnable task;
  private final NioSocketWrapper socket;
  private final ReentrantLock lock;

  Triage(ServerPool pool, Runnable task, NioSocketWrapper socket) {
    this.pool = pool;
    this.task = task;
    this.socket = socket;
    lock = Internals.lockOf(socket);
  }

  /**
   * Begins on the submitter, which is usually the poller. A plain read is cheap enough to do there,
   * and keeps requests in their order of arrival. Cryptography is not.
   */
  void start() {
    if (!lock.isHeldByCurrentThread() && lock.tryLock()) {
      try {
        if (!socket.isClosed()
            && !(socket.getSocket() instanceof SecureNioChannel)
            && Stage.of(socket) == Stage.AWAITING_REQUEST
            && Internals.eventOf(task) == OPEN_READ) {
          sortByContent();
          return;
        }
      } finally {
        lock.unlock();
      }
    }
    pool.executeOnReserve(() -> onReserve(this::advance));
  }

  /** Runs a step under the connection's lock, unless it might reach the application. */
  private void onReserve(Runnable step) {
    boolean locked = awaitLock();
    try {
      if (socket.isClosed()) {
        return;
      }
      if (locked && Stage.of(socket) != Stage.APPLICATION) {
        step.run();
      } else {
        pool.execute(task, ACCEPTED);
      }
    } catch (RejectedExecutionException stopped) {
      socket.close();
    } finally {
      if (locked) {
        lock.unlock();
      }
    }
  }

  private boolean awaitLock() {
    try {
      return lock.tryLock(HANDOVER_MILLIS, MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private void advance() {
    SocketEvent event = Internals.eventOf(task);
    if (Stage.of(socket) == Stage.HANDSHAKE && (event == OPEN_READ || event == OPEN_WRITE)) {
      if (!shakeHands(event)) {
        return;
      }
      event = OPEN_READ;
      setEvent(event);
    }
    Stage stage = Stage.of(socket);
    if (stage == Stage.APPLICATION) {
      pool.execute(task, ACCEPTED);
    } else if (stage == Stage.AWAITING_REQUEST && event == OPEN_READ) {
      sortByContent();
    } else {
      task.run(); // parses HTTP/2 frames, or closes the connection
    }
  }

  /** Does one step of the handshake, and tells whether it was the last. */
  private boolean shakeHands(SocketEvent event) {
    int next = -1;
    try {
      next = socket.getSocket().handshake(event == OPEN_READ, event == OPEN_WRITE);
    } catch (IOException | RuntimeException e) {
      if (HANDSHAKE_LOG.isDebugEnabled()) {
        HANDSHAKE_LOG.debug("Handshake failed with " + socket.getRemoteAddr(), e);
      }
    }
    switch (next) {
      case 0 -> socket.updateLastRead();
      case SelectionKey.OP_READ -> socket.registerReadInterest();
      case SelectionKey.OP_WRITE -> socket.registerWriteInterest();
      default -> {
        setEvent(SocketEvent.ERROR); // Tomcat then writes the access log and closes
        task.run();
      }
    }
    return next == 0;
  }

  private void sortByContent() {
    boolean hasInput;
    try {
      hasInput = socket.isReadyForRead();
    } catch (IOException | RuntimeException e) { // above all, the end of the stream
      LOG.trace("Closing a connection that brought no request", e);
      socket.close();
      return;
    }
    if (!hasInput) {
      socket.registerReadInterest();
    } else if (opensHttp2()) {
      pool.executeOnReserve(this::runTask);
    } else {
      pool.execute(this::runTask, NEW);
    }
  }

  private boolean opensHttp2() {
    SocketBufferHandler buffers = socket.getSocketBufferHandler();
    buffers.configureReadBufferForRead();
    int mismatch = HTTP2_PREFACE.mismatch(buffers.getReadBuffer());
    return mismatch == -1 || mismatch == HTTP2_PREFACE.remaining();
  }

  /** While the task waited, a late event of the previous request may have moved the stage on. */
  private void runTask() {
    if (ServerPool.reserveRun() == null) {
      task.run();
    } else {
      onReserve(task);
    }
  }

  @SuppressWarnings("unchecked") // the task was made for this very socket
  private void setEvent(SocketEvent event) {
    ((SocketProcessorBase<NioChannel>) task).reset(socket, event);
  }
}
