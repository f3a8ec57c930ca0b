package io.eagerpool.fleet.etcd;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientInterceptors;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioSocketChannel;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.MetadataUtils;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;

/** One connection to one member. */
record Link(Endpoint endpoint, ManagedChannel channel) {
  /** Far above etcd's own limit for a value, so that oversized ones can be read and refused. */
  private static final int LARGEST_REPLY = 64 << 20;

  private static final Metadata.Key<String> TOKEN = header("token");
  private static final Metadata.Key<String> REQUIRE_LEADER = header("hasleader");

  /** Looks the name up anew. Of several addresses, {@code turn} picks one. */
  static Link open(EtcdOptions options, Endpoint endpoint, int turn, EventLoopGroup loop)
      throws IOException {
    InetAddress[] found = InetAddress.getAllByName(endpoint.host());
    var address = new InetSocketAddress(found[Math.floorMod(turn, found.length)], endpoint.port());
    return new Link(
        endpoint,
        NettyChannelBuilder.forAddress(address, options.credentialsFor(endpoint))
            .overrideAuthority(endpoint.authority())
            .eventLoopGroup(loop)
            .channelType(NioSocketChannel.class)
            .directExecutor()
            .offloadExecutor(loop)
            .disableRetry()
            .maxInboundMessageSize(LARGEST_REPLY)
            .build());
  }

  /** It times the wait itself, since gRPC's timer runs on the loop, which may have died. */
  <Q, R> R call(MethodDescriptor<Q, R> method, Q request, String token, Duration timeout) {
    CallOptions options = CallOptions.DEFAULT.withDeadlineAfter(timeout.toNanos(), NANOSECONDS);
    Future<R> reply = ClientCalls.futureUnaryCall(as(token).newCall(method, options), request);
    try {
      return reply.get(timeout.toNanos(), NANOSECONDS);
    } catch (ExecutionException e) {
      throw Status.fromThrowable(e).asRuntimeException();
    } catch (TimeoutException e) {
      throw Status.DEADLINE_EXCEEDED.asRuntimeException();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Status.CANCELLED.withDescription("interrupted").asRuntimeException();
    } finally {
      reply.cancel(true);
    }
  }

  /** A member that has lost its leader ends the calls on this channel, rather than fall silent. */
  Channel as(String token) {
    var headers = new Metadata();
    headers.put(REQUIRE_LEADER, "true");
    if (!token.isEmpty()) {
      headers.put(TOKEN, token);
    }
    return ClientInterceptors.intercept(
        channel, MetadataUtils.newAttachHeadersInterceptor(headers));
  }

  private static Metadata.Key<String> header(String name) {
    return Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER);
  }
}
