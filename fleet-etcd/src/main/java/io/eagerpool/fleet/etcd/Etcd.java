package io.eagerpool.fleet.etcd;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.etcd.jetcd.api.AuthGrpc;
import io.etcd.jetcd.api.AuthenticateRequest;
import io.etcd.jetcd.api.KVGrpc;
import io.etcd.jetcd.api.LeaseGrantRequest;
import io.etcd.jetcd.api.LeaseGrpc;
import io.etcd.jetcd.api.LeaseKeepAliveRequest;
import io.etcd.jetcd.api.LeaseRevokeRequest;
import io.etcd.jetcd.api.TxnRequest;
import io.etcd.jetcd.api.TxnResponse;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.nio.NioEventLoopGroup;
import io.grpc.netty.shaded.io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Calls one member of etcd at a time, starting from a random one so that clients spread out. A call
 * that gets no answer moves the next call to the next member. It is not repeated here, because only
 * the caller knows whether that is safe. Thread-safe.
 */
public final class Etcd implements AutoCloseable {
  /** How long a healthy cluster may take over a call, an election included. */
  public static final Duration TIMEOUT = Duration.ofSeconds(5);

  /** What etcd says of a token that has expired, predates a change of roles, or is missing. */
  private static final Pattern NEEDS_LOGIN =
      Pattern.compile("invalid auth token|revision .* is old|user name is empty");

  private final EtcdOptions options;

  /** Good on every member, which spares etcd a password check at each reconnection. */
  private volatile @Nullable String token;

  // Guarded by this.
  private EventLoopGroup loop = newLoop();
  private int turn = ThreadLocalRandom.current().nextInt(1 << 20);
  private @Nullable Link link;
  private boolean closed;

  /** Connects at the first call. */
  public Etcd(EtcdOptions options) {
    this.options = options;
  }

  /** Returns the number of endpoints. */
  public int members() {
    return options.endpoints.size();
  }

  /** Runs a transaction. Its reads are linearizable. */
  public TxnResponse run(TxnRequest transaction, Duration timeout) throws EtcdException {
    return call(KVGrpc.getTxnMethod(), transaction, timeout);
  }

  /** Returns a new lease. */
  public long grant(Duration time) throws EtcdException {
    var request = LeaseGrantRequest.newBuilder().setTTL(time.toSeconds()).build();
    return call(LeaseGrpc.getLeaseGrantMethod(), request, TIMEOUT).getID();
  }

  /** Renews a lease, and tells whether it still existed. */
  public boolean renew(long lease, Duration timeout) throws EtcdException {
    var request = LeaseKeepAliveRequest.newBuilder().setID(lease).build();
    return call(LeaseGrpc.getLeaseKeepAliveMethod(), request, timeout).getTTL() > 0;
  }

  /** Ends a lease, if it still exists, and with it its keys. */
  public void revoke(long lease, Duration timeout) throws EtcdException {
    try {
      var request = LeaseRevokeRequest.newBuilder().setID(lease).build();
      call(LeaseGrpc.getLeaseRevokeMethod(), request, timeout);
    } catch (EtcdException e) {
      if (!e.isLostLease()) {
        throw e;
      }
    }
  }

  /** Opens a stream of watches. Make a call just before, which renews an expired login. */
  public WatchStream watch() throws EtcdException {
    Link current = link();
    String known = token;
    return new WatchStream(current.as(known == null ? "" : known), status -> fail(current, status));
  }

  @Override
  public void close() {
    EventLoopGroup last;
    synchronized (this) {
      closed = true;
      leave(link);
      last = loop;
    }
    last.shutdownGracefully(0, 1, SECONDS).awaitUninterruptibly(2, SECONDS);
  }

  private <Q, R> R call(MethodDescriptor<Q, R> method, Q request, Duration timeout)
      throws EtcdException {
    Link current = link();
    try {
      String known = token;
      try {
        return current.call(
            method, request, known == null ? logIn(current, timeout) : known, timeout);
      } catch (StatusRuntimeException e) {
        if (options.user == null || !NEEDS_LOGIN.matcher(String.valueOf(e.getMessage())).find()) {
          throw e;
        }
        return current.call(method, request, logIn(current, timeout), timeout);
      }
    } catch (StatusRuntimeException e) {
      throw fail(current, e.getStatus());
    }
  }

  private String logIn(Link current, Duration timeout) {
    String fresh = "";
    try {
      if (options.user != null) {
        var request =
            AuthenticateRequest.newBuilder().setName(options.user).setPassword(options.password());
        fresh =
            current.call(AuthGrpc.getAuthenticateMethod(), request.build(), "", timeout).getToken();
      }
    } catch (IOException e) {
      throw Status.UNAUTHENTICATED.withDescription("no password: " + e).asRuntimeException();
    } catch (StatusRuntimeException e) {
      // Nodes may be given their logins before etcd starts to ask for them.
      if (!String.valueOf(e.getMessage()).contains("authentication is not enabled")) {
        throw e;
      }
    }
    token = fresh;
    return fresh;
  }

  private synchronized Link link() throws EtcdException {
    Endpoint endpoint = options.endpoints.get(Math.floorMod(turn, members()));
    if (closed) {
      throw new EtcdException(endpoint.toString(), Status.CANCELLED.withDescription("closed"));
    }
    if (loop.isShuttingDown()) { // an OutOfMemoryError ends Netty's thread for good
      leave(link);
      loop = newLoop();
    }
    if (link == null) {
      try {
        link = Link.open(options, endpoint, turn / members(), loop);
      } catch (IOException | IllegalArgumentException e) {
        turn++;
        throw new EtcdException(endpoint.toString(), Status.UNAVAILABLE.withCause(e));
      }
    }
    return link;
  }

  // Its successor is missing from the older releases of gRPC that an application may force.
  @SuppressWarnings("deprecation")
  private static EventLoopGroup newLoop() {
    return new NioEventLoopGroup(1, new DefaultThreadFactory("eagerpool-fleet-io", true));
  }

  private EtcdException fail(Link failed, Status status) {
    var failure = new EtcdException(failed.endpoint().toString(), status);
    if (!failure.isRefusal() && !Thread.currentThread().isInterrupted()) {
      leave(failed);
    }
    return failure;
  }

  private synchronized void leave(@Nullable Link old) {
    if (old != null && old.equals(link)) {
      link = null;
      turn++;
      old.channel().shutdownNow();
    }
  }
}
