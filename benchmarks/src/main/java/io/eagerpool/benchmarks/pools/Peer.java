package io.eagerpool.benchmarks.pools;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.eagerpool.EagerPool;
import io.eagerpool.benchmarks.report.Table;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.apache.tomcat.util.threads.TaskQueue;
import org.eclipse.jetty.util.BlockingArrayQueue;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jboss.threads.EnhancedQueueExecutor;

/** The pools that are compared, each set up to grow to the same maximum before it queues. */
public enum Peer {
  EAGERPOOL(Table.OURS),
  TOMCAT("Tomcat"),
  JETTY("Jetty"),
  JDK("JDK"),
  JBOSS("JBoss"),
  VIRTUAL("Virtual threads");

  static final int UNBOUNDED = Integer.MAX_VALUE;
  static final List<Peer> PLATFORM_RIVALS = List.of(TOMCAT, JETTY, JDK, JBOSS);

  /** A started pool and the way to stop it. */
  record Running(Executor executor, AutoCloseable stopper) {}

  private final String label;

  Peer(String label) {
    this.label = label;
  }

  /** Tells whether this JDK has virtual threads. */
  public static boolean hasVirtualThreads() {
    return Runtime.version().feature() >= 21;
  }

  static List<Peer> available() {
    return List.of(values()).stream().filter(p -> p != VIRTUAL || hasVirtualThreads()).toList();
  }

  /** Returns an executor of virtual threads, which this code is compiled too early to name. */
  public static Executor virtualThreads() throws ReflectiveOperationException {
    return (Executor) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
  }

  Running start(int maxThreads, int maxQueueSize) throws Exception {
    return switch (this) {
      case EAGERPOOL -> {
        var builder = EagerPool.builder("benchmark").maxThreads(maxThreads);
        var pool =
            (maxQueueSize == UNBOUNDED ? builder : builder.maxQueueSize(maxQueueSize)).build();
        yield new Running(pool, pool::shutdownNow);
      }
      case TOMCAT -> {
        var queue = new TaskQueue(maxQueueSize);
        var pool =
            new org.apache.tomcat.util.threads.ThreadPoolExecutor(
                Math.min(10, maxThreads), maxThreads, 60, SECONDS, queue);
        queue.setParent(pool);
        yield new Running(pool, pool::shutdownNow);
      }
      case JETTY -> {
        var queue =
            maxQueueSize == UNBOUNDED ? null : new BlockingArrayQueue<Runnable>(maxQueueSize);
        var pool = new QueuedThreadPool(maxThreads, Math.min(8, maxThreads), 60_000, queue);
        pool.setReservedThreads(0); // they serve only tryExecute
        pool.start();
        yield new Running(pool, pool::stop);
      }
      case JDK -> {
        var queue = new LinkedBlockingQueue<Runnable>(maxQueueSize);
        var pool = new ThreadPoolExecutor(maxThreads, maxThreads, 60, SECONDS, queue);
        yield new Running(pool, pool::shutdownNow);
      }
      case JBOSS -> {
        var pool =
            new EnhancedQueueExecutor.Builder()
                .setCorePoolSize(Math.min(8, maxThreads))
                .setMaximumPoolSize(maxThreads)
                .setGrowthResistance(0)
                .setMaximumQueueSize(maxQueueSize)
                .setQueueLimited(maxQueueSize != UNBOUNDED)
                .setRegisterMBean(false)
                .build();
        yield new Running(pool, pool::shutdownNow);
      }
      case VIRTUAL -> {
        Executor pool = virtualThreads();
        yield new Running(pool, (AutoCloseable) pool);
      }
    };
  }

  @Override
  public String toString() {
    return label;
  }
}
