package io.eagerpool.tomcat;

import java.util.Arrays;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import org.apache.catalina.Server;
import org.apache.catalina.Service;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.core.StandardService;
import org.apache.catalina.core.ThreadLocalLeakPreventionListener;
import org.apache.coyote.AbstractProtocol;
import org.apache.coyote.ProtocolHandler;

/** Does for an embedded Tomcat what the lines of a {@code server.xml} do for a standalone one. */
final class Installation {
  private Installation() {}

  static void install(EagerExecutor executor, Service service) {
    if (service.getState().isAvailable()) {
      throw new IllegalStateException("Install the executor before Tomcat starts");
    }
    if (Arrays.stream(service.findExecutors()).anyMatch(EagerExecutor.class::isInstance)) {
      throw new IllegalStateException(service + " has an EagerExecutor already");
    }
    service.addExecutor(executor);
    for (Connector connector : service.findConnectors()) {
      offer(executor, connector);
    }
    if (service instanceof StandardService standard) {
      standard.addPropertyChangeListener(
          change -> {
            if (change.getNewValue() instanceof Connector added) {
              offer(executor, added);
            }
          });
    }
    Server server = service.getServer();
    if (server != null
        && Arrays.stream(server.findLifecycleListeners())
            .noneMatch(ThreadLocalLeakPreventionListener.class::isInstance)) {
      server.addLifecycleListener(new ThreadLocalLeakPreventionListener());
    }
  }

  /** A running service starts a connector, and so its internal pool, before it tells anyone. */
  private static void offer(EagerExecutor executor, Connector connector) {
    ProtocolHandler handler = connector.getProtocolHandler();
    Executor present = handler.getExecutor();
    if (present == null) {
      handler.setExecutor(executor);
    } else if (present instanceof ExecutorService internal && hasMovablePool(handler)) {
      handler.setExecutor(executor);
      internal.shutdown();
    }
  }

  /** The maximum reads -1 for a pool of the user's own. NIO2 is tied to its pool once bound. */
  private static boolean hasMovablePool(ProtocolHandler handler) {
    return handler instanceof AbstractProtocol<?> protocol
        && protocol.getMaxThreads() != -1
        && !protocol.getName().contains("nio2");
  }
}
