package io.eagerpool.benchmarks.pools;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** Each producer submits a batch of tasks and waits for them all. {@link Shape} sets the sizes. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH sets the fields
public class DispatchBenchmark {
  @Param("EAGERPOOL")
  public String peer;

  @Param("200")
  public int maxThreads;

  @Param("2147483647")
  public int maxQueueSize;

  @Param("100")
  public int batch;

  /** CPU work in each task, in {@link Blackhole#consumeCPU}'s units. */
  @Param("0")
  public long tokens;

  /** If not 0, one task in this many also sleeps for a millisecond. */
  @Param("0")
  public int sleepEvery;

  private Peer.Running pool;

  @Setup
  public void start() throws Exception {
    pool = Peer.valueOf(peer).start(maxThreads, maxQueueSize);
  }

  @TearDown
  public void stop() throws Exception {
    pool.stopper().close();
  }

  @Benchmark
  public void submitAndAwait() throws InterruptedException {
    var done = new CountDownLatch(batch);
    long work = tokens;
    Runnable task =
        () -> {
          if (work > 0) {
            Blackhole.consumeCPU(work);
          }
          done.countDown();
        };
    Runnable sleeper =
        () -> {
          LockSupport.parkNanos(1_000_000);
          task.run();
        };
    Executor executor = pool.executor();
    for (int i = 0; i < batch; i++) {
      executor.execute(sleepEvery > 0 && i % sleepEvery == 0 ? sleeper : task);
    }
    done.await();
  }
}
