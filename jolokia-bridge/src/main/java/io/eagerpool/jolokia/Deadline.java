package io.eagerpool.jolokia;

import java.net.SocketException;
import java.time.Duration;

/**
 * How long a connection has been waiting for its client. A socket timeout would not do: it starts
 * again with each byte that trickles in, and does not cover writing.
 */
final class Deadline {
  private enum State {
    WAITING,
    ANSWERING,
    EXPIRED
  }

  private State state = State.WAITING;
  private long since = System.nanoTime();

  /** Starts a new wait for the client. */
  synchronized void restart() {
    if (state != State.EXPIRED) {
      state = State.WAITING;
      since = System.nanoTime();
    }
  }

  /** Stops the clock while a request is answered. One that expired first is not acted on. */
  synchronized void suspend() throws SocketException {
    if (state == State.EXPIRED) {
      throw new SocketException("The client took too long");
    }
    state = State.ANSWERING;
  }

  /** Returns the nanoseconds waited up to a given time, or -1 if not waiting. */
  synchronized long waited(long now) {
    return state == State.WAITING ? Math.max(0, now - since) : -1;
  }

  /** Returns true if this has waited for the given time; the caller then closes the socket. */
  synchronized boolean expireAfter(Duration limit) {
    boolean due = waited(System.nanoTime()) >= limit.toNanos();
    if (due) {
      state = State.EXPIRED;
    }
    return due;
  }
}
