package io.eagerpool;

import static org.assertj.core.api.Assertions.assertThat;

import io.eagerpool.statistics.Statistics;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class RenewalTest extends PoolTestBase {
  private static final InheritableThreadLocal<Object> LEAK = new InheritableThreadLocal<>();

  /** Runs one task on each of so many workers, and returns their threads. */
  private Set<Thread> useWorkers(EagerPool pool, int workers) {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    int entered = gate.entered.get();
    for (int i = 0; i < workers; i++) {
      pool.execute(
          () -> {
            threads.add(Thread.currentThread());
            gate.run();
          });
    }
    gate.awaitEntered(entered + workers);
    return threads;
  }

  @Test
  void idleWorkersAreReplacedAtOnceAndBusyOnesWhenTheirTasksEnd() {
    EagerPool pool = start(builder());
    Set<Thread> old = useWorkers(pool, 200);
    gate.letThrough(190);
    awaitFigure(pool, Statistics::busyThreads, 10);

    pool.renewThreads();
    eventually().until(() -> old.stream().filter(Thread::isAlive).count() == 10);
    gate.open();

    eventually().until(() -> old.stream().noneMatch(Thread::isAlive));
    assertThat(gate.interrupted).hasValue(0);
    Statistics end = assertAtRest(pool);
    assertThat(end.renewedThreads()).isEqualTo(200);
    assertThat(List.of(end.threads(), end.peakThreads())).containsOnly(200);
  }

  @Test
  void delayPacesRenewalAndCanBeCutShort() {
    EagerPool pool = start(builder().minSpareThreads(5).set("threadRenewalDelay", "1h"));

    pool.renewThreads();
    awaitFigure(pool, Statistics::renewedThreads, 1);
    pool.reconfigure(Map.of("threadRenewalDelay", "1ms"));

    awaitFigure(pool, Statistics::renewedThreads, 5);
  }

  @Test
  void negativeDelayTurnsRenewalOff() throws Exception {
    EagerPool pool = start(builder().maxThreads(1).set("threadRenewalDelay", -5));
    Thread worker = pool.submit(Thread::currentThread).get();

    pool.renewThreads();

    assertThat(pool.submit(Thread::currentThread).get()).isSameAs(worker);
  }

  @Test
  void changedThreadSettingsReachEveryWorkerEvenWithRenewalOff() {
    EagerPool pool = start(builder().maxThreads(4).set("threadRenewalDelay", "off"));
    useWorkers(pool, 4);

    pool.reconfigure(Map.of("namePrefix", "new-", "daemon", true, "threadPriority", 3));
    gate.letThrough(4);

    assertThat(useWorkers(pool, 4))
        .allMatch(thread -> thread.getName().startsWith("new-"))
        .allMatch(thread -> thread.isDaemon() && thread.getPriority() == 3);
  }

  @Test
  void factoryKeepsItsChoicesUnlessASettingIsGiven() throws Exception {
    EagerPool pool =
        start(builder().threadFactory(body -> new Thread(body, "mine")).set("daemon", true));

    Thread worker = pool.submit(Thread::currentThread).get();

    assertThat(worker.getName()).isEqualTo("mine");
    assertThat(worker.isDaemon()).isTrue();
  }

  @Test
  void workerTakesNothingFromTheThreadThatStartsIt() throws Exception {
    EagerPool pool = start(builder());
    var submission =
        new FutureTask<>(
            () -> {
              LEAK.set("inherited");
              assertThat(pool.submit(LEAK::get).get()).isNull();
              return pool.submit(Thread::currentThread).get();
            });
    var submitter = new Thread(new ThreadGroup("app"), submission);
    submitter.setContextClassLoader(new URLClassLoader(new URL[0]));
    submitter.setDaemon(true);
    submitter.start();

    Thread worker = submission.get();

    assertThat(worker.getContextClassLoader())
        .isSameAs(Thread.currentThread().getContextClassLoader());
    assertThat(worker.getThreadGroup()).isSameAs(Thread.currentThread().getThreadGroup());
    assertThat(worker.isDaemon()).isFalse();
  }

  @Test
  void whatATaskLeftInItsThreadIsCollectedAfterRenewal() throws Exception {
    EagerPool pool = start(builder());
    WeakReference<Object> leaked =
        pool.submit(
                () -> {
                  LEAK.set(new Object());
                  return new WeakReference<>(LEAK.get());
                })
            .get();

    pool.renewThreads();

    assertCollected(leaked);
  }

  @Test
  void idleWorkerKeepsNoTask() {
    EagerPool pool = start(builder().maxThreads(1));
    List<WeakReference<Object>> tasks =
        List.of(new WeakReference<>(pool.submit(gate)), new WeakReference<>(pool.submit(gate)));

    gate.open();

    tasks.forEach(RenewalTest::assertCollected);
  }

  private static void assertCollected(WeakReference<Object> reference) {
    eventually()
        .untilAsserted(
            () -> {
              System.gc();
              assertThat(reference.refersTo(null)).isTrue();
            });
  }
}
