package io.eagerpool.fleet;

import static java.lang.System.Logger.Level.INFO;
import static java.lang.System.Logger.Level.WARNING;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.eagerpool.engine.Log;
import io.eagerpool.fleet.etcd.Etcd;
import io.eagerpool.fleet.etcd.EtcdException;
import io.eagerpool.fleet.etcd.Ops;
import io.eagerpool.fleet.etcd.WatchStream;
import io.eagerpool.fleet.layout.Keys;
import io.eagerpool.fleet.layout.Registration;
import io.etcd.jetcd.api.TxnResponse;
import io.etcd.jetcd.api.WatchResponse;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;

/**
 * The one thread that talks to etcd. It has one way to recover from everything: open a watch, read
 * the keys, and follow the events that came after that read. So it needs no old revision, and
 * neither a compaction nor a cluster restored from a backup is a special case.
 */
final class Session {
  private static final Duration TICK = Duration.ofSeconds(1);

  /** A guard against events lost, and a registration deleted, while all else looks well. */
  private static final Duration REREAD = Duration.ofMinutes(5);

  private static final long MILLIS_AFTER_A_FAULT = 500;

  private final NodeOptions options;
  private final Keys keys;
  private final LocalPools pools;
  private final Etcd etcd;
  private final Membership membership;
  private final BridgeAddress bridge;
  private final Random random = new Random();
  private final Outage outage;
  private final Duration heartbeat;
  private final Thread thread;

  /** Opens when the settings have been read, or there is no point in waiting for them. */
  private final CountDownLatch settled = new CountDownLatch(1);

  private volatile boolean connected;
  private volatile boolean closed;
  private boolean metSilence;
  private long readRevision;
  private long highestRevision;

  Session(NodeOptions options, LocalPools pools) {
    this.options = options;
    this.pools = pools;
    keys = options.keys;
    etcd = new Etcd(options.etcd);
    membership = new Membership(etcd, options);
    bridge = new BridgeAddress(options.advertise);
    outage = new Outage(etcd.members(), random);
    heartbeat = options.leaseTime.dividedBy(3);
    thread = new Thread(null, this::run, "eagerpool-fleet", 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(Session.class.getClassLoader());
  }

  /** Starts the thread, and waits briefly for the settings. */
  void start() {
    thread.start();
    try {
      if (!settled.await(options.startWait.toNanos(), NANOSECONDS) && !options.startWait.isZero()) {
        Log.write(
            WARNING,
            () -> "etcd did not answer within startWait. The fleet's settings will come later");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  boolean isConnected() {
    return connected;
  }

  void close() {
    boolean reachable = connected;
    closed = true;
    thread.interrupt();
    try {
      thread.join(TICK.toMillis() * 2); // only a look-up of a name can hold it so long
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (reachable) {
      membership.leave();
    }
    etcd.close();
  }

  private void run() {
    Throwable failure = null;
    try {
      while (!closed) {
        try {
          if (failure != null) {
            recoverFrom(failure); // inside the try, since it too needs memory
          }
          follow();
        } catch (EtcdException | RuntimeException | Error e) {
          connected = false;
          failure = e;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt(); // from close()
    } finally {
      connected = false;
      settled.countDown();
    }
  }

  private void follow() throws EtcdException, InterruptedException {
    etcd.run(Ops.all(Ops.get(keys.format())), greetingTimeout());
    try (WatchStream watch = etcd.watch()) {
      watch.start(keys.settings());
      InetAddress local = watch.localAddress();
      read();
      connected = true;
      settled.countDown();
      membership.renew(Etcd.TIMEOUT);
      long nextBeat = System.nanoTime() + heartbeat.toNanos();
      long nextRead = System.nanoTime() + random.nextLong(REREAD.toNanos() / 2, REREAD.toNanos());
      while (!closed) {
        membership.publish(new Registration(bridge.find(local), pools.reports()));
        take(watch.next(TICK));
        if (System.nanoTime() - nextBeat >= 0) {
          nextBeat = System.nanoTime() + heartbeat.toNanos();
          beat(watch);
        }
        if (System.nanoTime() - nextRead >= 0) {
          nextRead = System.nanoTime() + REREAD.toNanos();
          read();
        }
      }
    }
  }

  private void take(WatchResponse news) {
    highestRevision = Math.max(highestRevision, news.getHeader().getRevision());
    pools.update(
        news.getEventsList().stream()
            .filter(event -> event.getKv().getModRevision() > readRevision)
            .toList());
  }

  /** At the start, a member that hangs must leave the others some of the wait. */
  private Duration greetingTimeout() {
    Duration share = Collections.max(List.of(options.startWait.dividedBy(etcd.members()), TICK));
    return settled.getCount() > 0 && !outage.hasTriedAll() ? share : Etcd.TIMEOUT;
  }

  private void read() throws EtcdException {
    TxnResponse response =
        etcd.run(
            Ops.all(
                Ops.get(keys.format()),
                Ops.getAll(keys.pools()),
                Ops.getAll(keys.rollouts()),
                Ops.getAll(keys.overrides(options.node)),
                Ops.getAll(keys.registrations(options.node))),
            Etcd.TIMEOUT);
    long before = highestRevision;
    long now = response.getHeader().getRevision();
    if (before == 0) {
      Log.write(INFO, () -> "Joined the fleet at " + keys.root() + " as " + options.node);
    } else if (now < before) {
      Log.write(
          WARNING,
          () ->
              "etcd went back from revision %s to %s. This node takes the settings that it now holds"
                  .formatted(before, now));
    }
    readRevision = now;
    highestRevision = now;
    pools.replace(Ops.found(response));
    membership.compare(Ops.found(response));
  }

  /** Only a connection that has lasted this long ends an outage, so one that flaps backs off. */
  private void beat(WatchStream watch) throws EtcdException, InterruptedException {
    Duration timeout = Collections.min(List.of(heartbeat, Etcd.TIMEOUT));
    membership.renew(timeout);
    watch.probe(timeout);
    if (outage.end()) {
      Log.write(INFO, () -> "etcd answers again, and this node has caught up with the fleet");
    }
  }

  private void recoverFrom(Throwable failure) throws InterruptedException {
    EtcdException known = failure instanceof EtcdException e ? e : null;
    if (known == null) {
      Thread.sleep(MILLIS_AFTER_A_FAULT); // first, as the rest may fail too
    }
    if (outage.failed(System.nanoTime())) {
      Log.write(
          WARNING,
          () ->
              "Out of touch with the fleet. The pools keep their settings, and this node keeps"
                  + " trying: "
                  + failure.getMessage(),
          known == null ? failure : null);
    }
    metSilence |= known != null && known.isTimeout();
    if (outage.hasTriedAll() && !metSilence) {
      settled.countDown(); // etcd is not slow but absent
    }
    if (readRevision == 0 && !outage.hasTriedAll()) {
      return; // a server is waiting
    }
    long end = System.nanoTime() + outage.pause().toNanos();
    for (long left = end - System.nanoTime(); left > 0; left = end - System.nanoTime()) {
      NANOSECONDS.sleep(Math.min(left, TICK.toNanos()));
      pools.apply();
    }
  }
}
