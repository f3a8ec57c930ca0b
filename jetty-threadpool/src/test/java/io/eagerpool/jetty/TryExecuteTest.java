package io.eagerpool.jetty;

import static io.eagerpool.jetty.Rig.PATIENCE;
import static io.eagerpool.jetty.Rig.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.thread.strategy.AdaptiveExecutionStrategy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TryExecuteTest {
  @RegisterExtension final Rig rig = new Rig();

  @Test
  void isTrueOnlyIfAWorkerStartsTheJobNow() throws Exception {
    rig.server.start();
    var ran = new CompletableFuture<String>();

    await(() -> rig.pool.tryExecute(() -> ran.complete(Thread.currentThread().getName())));
    assertThat(ran).succeedsWithin(PATIENCE).asString().matches("rig-\\d+");

    rig.saturate();
    assertThat(rig.pool.tryExecute(() -> {})).isFalse();
    assertThat(rig.pool.getQueueSize()).isZero();
  }

  @Test
  void neverTakesOverAStrategySoNoRequestRunsOnASelector() throws Exception {
    rig.server.start();

    assertThat(rig.pool.tryExecute(new AdaptiveExecutionStrategy(() -> null, rig.pool))).isFalse();
    for (int i = 0; i < 50; i++) {
      rig.get("/");
    }
    assertThat(rig.handlers).hasSize(50).allMatch(thread -> thread.getName().matches("rig-\\d+"));
  }

  @Test
  void jettysFailuresShareAFewThreadsWhileEveryWorkerHangs() throws Exception {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    Request.Handler errors =
        (request, response, callback) -> {
          threads.add(Thread.currentThread());
          callback.succeeded();
          return true;
        };
    rig.server.setErrorHandler(errors);
    rig.server.start();
    rig.saturate();

    for (int i = 0; i < 40; i++) {
      var malformed = Rig.write(rig.connect(rig.connector), "GET / HTTP/1.1\r\nno colon\r\n\r\n");
      assertThat(Rig.status(malformed)).isEqualTo(400);
    }

    assertThat(threads)
        .hasSizeBetween(1, 8)
        .allMatch(thread -> thread.getName().startsWith("eagerpool-rig-urgent-"));
    rig.pool.renewThreads();
    await(() -> threads.stream().noneMatch(Thread::isAlive));
  }
}
