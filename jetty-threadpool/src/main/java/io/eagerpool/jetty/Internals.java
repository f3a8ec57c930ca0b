package io.eagerpool.jetty;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.io.ManagedSelector;
import org.eclipse.jetty.io.SelectableChannelEndPoint;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.DetectorConnectionFactory;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpChannel;
import org.eclipse.jetty.server.NegotiatingServerConnection;
import org.eclipse.jetty.server.ProxyConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.thread.ExecutionStrategy;
import org.eclipse.jetty.util.thread.Invocable;
import org.eclipse.jetty.util.thread.strategy.AdaptiveExecutionStrategy;
import org.jspecify.annotations.Nullable;

/**
 * What the pool knows of Jetty's private classes. Whatever is missing matches no job, and {@link
 * #verify} says so.
 */
final class Internals {
  private static final String SOCKET_JOB_NAME =
      "org.eclipse.jetty.io.SelectableChannelEndPoint$RunnableCloseable";
  private static final String TLS_JOB_NAME = "org.eclipse.jetty.io.ssl.SslConnection$RunnableTask";
  private static final String CLEAN_UP_NAME =
      "org.eclipse.jetty.io.ManagedSelector$DestroyEndPoint";
  private static final String ACCEPT_NAME = "org.eclipse.jetty.io.ManagedSelector$Accept";
  private static final String HTTP1_NAME = "org.eclipse.jetty.server.internal.HttpConnection";
  private static final String INVOKER_NAME =
      "org.eclipse.jetty.server.internal.HttpChannelState$HandlerInvoker";
  private static final String HTTP2_STREAM_NAME =
      "org.eclipse.jetty.http2.server.internal.HttpStreamOverHTTP2";
  private static final String HTTP2_PRODUCER_NAME =
      "org.eclipse.jetty.http2.HTTP2Connection$HTTP2Producer";

  /** A socket can be read or written. */
  static final Class<?> SOCKET_JOB = classOrVoid(SOCKET_JOB_NAME);

  /** TLS holds bytes that it has already taken from the socket. */
  static final Class<?> TLS_JOB = classOrVoid(TLS_JOB_NAME);

  static final Class<?> CLEAN_UP = classOrVoid(CLEAN_UP_NAME);
  static final Class<?> ACCEPT = classOrVoid(ACCEPT_NAME);
  static final Class<?> HTTP1 = classOrVoid(HTTP1_NAME);
  private static final Class<?> INVOKER = classOrVoid(INVOKER_NAME);

  static final FieldReader<EndPoint> END_POINT = new FieldReader<>(EndPoint.class);
  static final FieldReader<Connection> CONNECTION = new FieldReader<>(Connection.class);
  static final FieldReader<HttpChannel> CHANNEL = new FieldReader<>(HttpChannel.class);
  private static final FieldReader<Connector> CONNECTOR = new FieldReader<>(Connector.class);
  private static final FieldReader<Runnable> RUNNABLE = new FieldReader<>(Runnable.class);
  private static final FieldReader<ManagedSelector> SELECTOR =
      new FieldReader<>(ManagedSelector.class);
  private static final FieldReader<ExecutionStrategy.Producer> PRODUCER =
      new FieldReader<>(ExecutionStrategy.Producer.class);

  private Internals() {}

  /** Throws {@link IllegalStateException}, with the reason, if a connector's jobs are strange. */
  static void verify(Connector connector) {
    END_POINT.verify(require(SOCKET_JOB_NAME));
    END_POINT.verify(require(CLEAN_UP_NAME));
    CONNECTION.verify(require(TLS_JOB_NAME));
    CHANNEL.verify(require(HTTP1_NAME));
    CHANNEL.verify(require(INVOKER_NAME));
    CONNECTOR.verify(NegotiatingServerConnection.class);
    SELECTOR.verify(SelectableChannelEndPoint.class);
    PRODUCER.verify(AdaptiveExecutionStrategy.class);
    require(ACCEPT_NAME);
    handlerField();
    if (connector.getConnectionFactories().stream()
        .anyMatch(factory -> factory.getClass().getName().startsWith("org.eclipse.jetty.http2."))) {
      verifyHttp2();
    }
  }

  /** A new stream's job is an inner class in 12.0, and a lambda in 12.1. */
  private static void verifyHttp2() {
    CONNECTION.verify(require(HTTP2_PRODUCER_NAME));
    Class<?> stream = require(HTTP2_STREAM_NAME);
    boolean inner =
        Arrays.stream(stream.getNestMembers())
            .anyMatch(Invocable.ReadyTask.class::isAssignableFrom);
    boolean lambda =
        Arrays.stream(stream.getDeclaredMethods())
            .filter(method -> method.getName().startsWith("lambda$onRequest$"))
            .anyMatch(method -> Arrays.asList(method.getParameterTypes()).contains(Runnable.class));
    boolean open = stream.getModule().isOpen(stream.getPackageName(), Internals.class.getModule());
    if (!inner && !(lambda && open)) {
      throw new IllegalStateException(
          HTTP2_STREAM_NAME + " has changed, or is not open to EagerPool");
    }
  }

  /** Returns the channel whose request a job would start to handle, or null for any other job. */
  static @Nullable HttpChannel channelStartedBy(Invocable.ReadyTask job) {
    Runnable inner = job.getTask();
    if (inner != null
        && inner.getClass().isHidden()
        && inner.getClass().getNestHost().getName().equals(HTTP2_STREAM_NAME)) {
      inner = RUNNABLE.read(inner);
    }
    return INVOKER.isInstance(inner) ? CHANNEL.read(inner) : null;
  }

  /** Returns the HTTP/2 connection whose frames a strategy parses, or null for any other. */
  static @Nullable Connection connectionParsedBy(ExecutionStrategy strategy) {
    ExecutionStrategy.Producer producer = PRODUCER.read(strategy);
    return producer != null && producer.getClass().getName().equals(HTTP2_PRODUCER_NAME)
        ? CONNECTION.read(producer)
        : null;
  }

  /** Returns the connector of a connection that only chooses a protocol, or null for any other. */
  static @Nullable Connector connectorOfPreamble(Connection connection) {
    Class<?> host = connection.getClass().getNestHost();
    return connection instanceof NegotiatingServerConnection
            || host == DetectorConnectionFactory.class
            || host == ProxyConnectionFactory.class
        ? CONNECTOR.read(connection)
        : null;
  }

  /** Returns the selector that watches a connection's socket, or null if it has none. */
  static @Nullable ManagedSelector selectorOf(Connection connection) {
    EndPoint socket = socketOf(connection);
    return socket instanceof SelectableChannelEndPoint ? SELECTOR.read(socket) : null;
  }

  /** Returns the end point beneath a connection's TLS and other wrappers. */
  static EndPoint socketOf(Connection connection) {
    EndPoint endPoint = connection.getEndPoint();
    while (endPoint instanceof EndPoint.Wrapper wrapper) {
      endPoint = wrapper.unwrap();
    }
    return endPoint;
  }

  /** Returns the field behind {@link Server#getHandler}. */
  static VarHandle handlerField() {
    try {
      return MethodHandles.privateLookupIn(Handler.Wrapper.class, MethodHandles.lookup())
          .findVarHandle(Handler.Wrapper.class, "_handler", Handler.class);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("the server's handler is out of reach: " + e, e);
    }
  }

  private static Class<?> require(String name) {
    Class<?> type = classOrVoid(name);
    if (type == Void.class) {
      throw new IllegalStateException("there is no class " + name);
    }
    return type;
  }

  private static Class<?> classOrVoid(String name) {
    try {
      return Class.forName(name, false, Server.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      return Void.class; // which has no instances
    }
  }
}
