package io.eagerpool.examples;

import io.eagerpool.jetty.EagerThreadPool;
import io.eagerpool.jetty.JolokiaBean;
import java.util.Map;
import java.util.concurrent.Executor;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Embedded Jetty on EagerPool, with the management port and a port for liveness probes. */
public final class EmbeddedJetty {
  private EmbeddedJetty() {}

  /** Serves until the JVM is stopped. */
  public static void main(String[] args) throws Exception {
    Map<String, String> env = System.getenv();

    // The pool. Its 503s, and new threads after a context stops, need no more set-up.
    var pool = new EagerThreadPool();
    pool.setName("http");
    pool.setProperty("maxThreads", env.getOrDefault("POOL_MAX_THREADS", "200"));
    pool.setMaxQueueSize(1000);
    pool.setProperty("maxQueueTime", env.getOrDefault("POOL_MAX_QUEUE_TIME", "2s"));
    var server = new Server(pool);
    addConnector(server, pool, env.getOrDefault("HTTP_PORT", "8080"));

    // The management port. Its /health needs no login and is never shed. With no password it makes
    // one, and logs the path of the file that holds it.
    var bridge = new JolokiaBean();
    bridge.setProperty("port", env.getOrDefault("POOL_PORT", "7979"));
    bridge.setProperty("user", "ops");
    if (env.containsKey("POOL_PASSWORD")) {
      bridge.setProperty("password", env.get("POOL_PASSWORD"));
    }
    server.addBean(bridge);

    // A liveness probe on the application's port would be shed in an overload, and get a busy
    // server restarted. If it must reach the application, give it a connector with its own threads.
    addConnector(server, new QueuedThreadPool(8, 4), env.getOrDefault("PROBE_PORT", "8081"));

    var context = new ServletContextHandler("/");
    context.addServlet(SampleServlet.class, "/");
    server.setHandler(context);
    server.setStopAtShutdown(true);
    try {
      server.start();
      server.join();
    } finally {
      server.stop();
    }
  }

  private static void addConnector(Server server, Executor threads, String port) {
    var connector =
        new ServerConnector(server, threads, null, null, 1, 1, new HttpConnectionFactory());
    connector.setHost("127.0.0.1");
    connector.setPort(Integer.parseInt(port));
    server.addConnector(connector);
  }
}
