package io.eagerpool.examples;

import io.eagerpool.tomcat.EagerExecutor;
import io.eagerpool.tomcat.JolokiaListener;
import java.util.Map;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.core.StandardThreadExecutor;
import org.apache.catalina.startup.Tomcat;

/** Embedded Tomcat on EagerPool, with the management port and a port for liveness probes. */
public final class EmbeddedTomcat {
  private EmbeddedTomcat() {}

  /** Serves until the JVM is stopped. */
  public static void main(String[] args) throws LifecycleException {
    Map<String, String> env = System.getenv();
    var tomcat = new Tomcat();
    tomcat.setConnector(connector(env.getOrDefault("HTTP_PORT", "8080")));

    // The pool, for every connector that is given no other. Its 503s, and new threads after a
    // context stops, need no more set-up.
    var executor = EagerExecutor.install(tomcat);
    executor.setProperty("maxThreads", env.getOrDefault("POOL_MAX_THREADS", "200"));
    executor.setProperty("maxQueueSize", "1000");
    executor.setProperty("maxQueueTime", env.getOrDefault("POOL_MAX_QUEUE_TIME", "2s"));

    // The management port. Its /health needs no login and is never shed. With no password it makes
    // one, and logs the path of the file that holds it.
    var bridge = new JolokiaListener();
    bridge.setProperty("port", env.getOrDefault("POOL_PORT", "7979"));
    bridge.setProperty("user", "ops");
    if (env.containsKey("POOL_PASSWORD")) {
      bridge.setProperty("password", env.get("POOL_PASSWORD"));
    }
    tomcat.getServer().addLifecycleListener(bridge);

    // A liveness probe on the application's port would be shed in an overload, and get a busy
    // server restarted. If it must reach the application, give it a connector with its own threads.
    var probeThreads = new StandardThreadExecutor();
    probeThreads.setName("probes");
    probeThreads.setNamePrefix("probe-");
    probeThreads.setMinSpareThreads(1);
    probeThreads.setMaxThreads(4);
    tomcat.getService().addExecutor(probeThreads);
    Connector probes = connector(env.getOrDefault("PROBE_PORT", "8081"));
    probes.getProtocolHandler().setExecutor(probeThreads);
    tomcat.getService().addConnector(probes);

    Tomcat.addServlet(tomcat.addContext("", null), "sample", new SampleServlet()).addMapping("/");
    try {
      tomcat.start();
      tomcat.getServer().await();
    } finally {
      tomcat.stop();
    }
  }

  private static Connector connector(String port) {
    var connector = new Connector();
    connector.setProperty("address", "127.0.0.1");
    connector.setPort(Integer.parseInt(port));
    return connector;
  }
}
