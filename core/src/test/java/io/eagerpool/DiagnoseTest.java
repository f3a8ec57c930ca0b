package io.eagerpool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.LIST;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import io.eagerpool.diagnosis.Diagnostician;
import io.eagerpool.monitoring.Sample;
import io.eagerpool.statistics.Timing;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Diagnoses of a plain pool, with real threads in real trouble. */
class DiagnoseTest extends PoolTestBase {
  private final CountDownLatch end = new CountDownLatch(1);
  private final Object monitor = new Object();
  private final ReentrantLock lock = new ReentrantLock();

  private static final class Database {
    private final Semaphore connections = new Semaphore(0);

    void getConnection() {
      connections.acquireUninterruptibly();
    }
  }

  @AfterEach
  void endTasks() {
    end.countDown();
  }

  private static Object call(String operation) throws JMException {
    return ManagementFactory.getPlatformMBeanServer()
        .invoke(new ObjectName("eagerpool:type=Pool,name=test"), operation, null, null);
  }

  @SuppressWarnings("unchecked")
  private static Map<String, Object> diagnose() throws JMException {
    return (Map<String, Object>) call("diagnose");
  }

  @SuppressWarnings("unchecked")
  private static List<Map<String, Object>> list(Object maps) {
    return (List<Map<String, Object>>) maps;
  }

  /** Waits for the workers to get where they are going. */
  private static Map<String, Object> awaitVerdict(String start, String moreThreads) {
    return eventually()
        .until(
            DiagnoseTest::diagnose,
            diagnosis ->
                diagnosis.get("verdict").toString().startsWith(start)
                    && diagnosis.get("moreThreads").equals(moreThreads));
  }

  /** Fills a pool with a task, and queues it twice more. */
  private EagerPool saturate(int workers, Runnable task) {
    EagerPool pool = start(builder().maxThreads(workers));
    for (int i = 0; i < workers + 2; i++) {
      pool.execute(task);
    }
    return pool;
  }

  @Test
  void anAutomaticDiagnosisThatComesInALullWaitsForTheNextSaturation() {
    EagerPool pool = start(builder().maxThreads(1));
    var diagnostician =
        new Diagnostician(
            "test",
            pool.parts.monitor,
            Map::of,
            (job, name) -> {
              job.run();
              return new Thread(() -> {});
            });
    hold(pool, 1, 1);
    var saturated =
        new Sample(
            0,
            0,
            pool.settings(),
            pool.parts.monitor.snapshot(),
            Timing.NONE,
            Timing.NONE,
            List.of());
    gate.letThrough(1);
    assertAtRest(pool);

    for (int i = 0; i < 10; i++) {
      diagnostician.onSample(saturated);
    }
    assertThat(diagnostician.diagnoses()).isEmpty();

    hold(pool, 1, 1);
    diagnostician.onSample(saturated);
    diagnostician.onSample(saturated);
    assertThat(diagnostician.diagnoses())
        .extracting(each -> each.get("busyThreads"))
        .containsExactly(1);
  }

  @Test
  void anIdlePool() throws JMException {
    start(builder().minSpareThreads(2));

    assertThat(diagnose())
        .containsEntry("pool", "test")
        .containsEntry("moreThreads", "not-needed")
        .containsEntry("groups", List.of())
        .hasEntrySatisfying("cpu", cpu -> assertThat((int) cpu).isBetween(0, 100));
  }

  @Test
  void anExhaustedConnectionPool() {
    var database = new Database();
    try {
      saturate(4, () -> find(database));

      awaitVerdict(
          "4 of 4 workers wait in DiagnoseTest$Database.getConnection, called from DiagnoseTest.find;",
          "will-not-help");
    } finally {
      database.connections.release(6);
    }
  }

  private static void find(Database database) {
    database.getConnection();
  }

  @Test
  void aLockHeldOutsideThePool() {
    lock.lock();
    try {
      saturate(3, this::passLock);

      var diagnosis =
          awaitVerdict("3 of 3 workers wait for a lock in DiagnoseTest.passLock", "will-not-help");

      String owner = Thread.currentThread().getName();
      assertThat(diagnosis.get("verdict")).asString().contains(owner + " holds it, and ");
      assertThat(list(diagnosis.get("groups")).get(0))
          .containsEntry("lockOwner", owner)
          .hasEntrySatisfying("lock", name -> assertThat(name).asString().contains("ReentrantLock"))
          .extractingByKey("lockOwnerStack", LIST)
          .anyMatch(frame -> frame.toString().contains("aLockHeldOutsideThePool"));
    } finally {
      lock.unlock();
    }
  }

  private void passLock() {
    lock.lock();
    try {
      Thread.onSpinWait();
    } finally {
      lock.unlock();
    }
  }

  @Test
  void waitingForASignalIsNotWaitingForTheMonitorsOwner() {
    var waiting = new CountDownLatch(2);
    EagerPool pool = saturate(2, () -> awaitSignal(waiting));
    await(waiting);
    try {
      synchronized (monitor) {
        awaitVerdict("2 of 2 workers wait in DiagnoseTest.awaitSignal", "unclear");
      }
    } finally {
      pool.shutdownNow();
    }
  }

  private void awaitSignal(CountDownLatch waiting) {
    synchronized (monitor) {
      waiting.countDown();
      try {
        while (end.getCount() > 0) {
          monitor.wait();
        }
      } catch (InterruptedException stopped) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Test
  void cpuBoundTasks() {
    int workers = Runtime.getRuntime().availableProcessors() + 1;
    saturate(workers, this::spin);

    var diagnosis =
        awaitVerdict(
            "%d of %d workers compute in DiagnoseTest.spin".formatted(workers, workers),
            "will-not-help");

    assertThat((int) diagnosis.get("cpu")).isPositive();
  }

  private void spin() {
    while (end.getCount() > 0) {
      Thread.onSpinWait();
    }
  }

  @Test
  void aSlowBackEnd() throws IOException {
    try (var backEnd = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
      saturate(3, () -> ask(backEnd.getLocalPort()));

      var diagnosis =
          awaitVerdict("3 of 3 workers wait for the network in DiagnoseTest.ask", "help");

      assertThat(diagnosis).containsEntry("queueSize", 2).containsEntry("threadLimit", 3);
      assertThat(list(diagnosis.get("longest")))
          .hasSize(3)
          .allMatch(task -> (long) task.get("millis") >= 200 && !task.containsKey("path"));
    }
  }

  private static void ask(int port) {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      assertThat(socket.getInputStream().read()).isNegative();
    } catch (IOException closed) {
      // The test is over.
    }
  }

  @Test
  void aDeadlockOfAMonitorAndALock() {
    EagerPool pool = start(builder().maxThreads(10));
    var bothHold = new CountDownLatch(2);
    Future<?> breakable = pool.submit(() -> monitorThenLock(bothHold));
    try {
      pool.execute(() -> lockThenMonitor(bothHold));
      await(bothHold);
      pool.execute(this::passLock);

      var diagnosis = awaitVerdict("3 of 3 busy workers wait on a deadlock", "will-not-help");

      assertThat(diagnosis.get("verdict"))
          .asString()
          .contains("monitorThenLock", "lockThenMonitor");
      var cycle = list(((List<?>) diagnosis.get("deadlocks")).get(0));
      assertThat(cycle).hasSize(2);
      assertThat(cycle.get(0)).containsEntry("lockOwner", cycle.get(1).get("thread"));
      assertThat(cycle.get(1)).containsEntry("lockOwner", cycle.get(0).get("thread"));
    } finally {
      breakable.cancel(true);
    }
  }

  private Void monitorThenLock(CountDownLatch bothHold) throws InterruptedException {
    synchronized (monitor) {
      bothHold.countDown();
      bothHold.await();
      lock.lockInterruptibly();
      lock.unlock();
      return null;
    }
  }

  private void lockThenMonitor(CountDownLatch bothHold) {
    lock.lock();
    try {
      bothHold.countDown();
      await(bothHold);
      synchronized (monitor) {
        monitor.notifyAll();
      }
    } finally {
      lock.unlock();
    }
  }

  @Test
  void twoThousandWorkersAndCallersThatComeTogether() throws Exception {
    hold(start(builder().maxThreads(2_000)), 2_000, 2_000);
    EagerPool callers = start(EagerPool.builder("callers").maxThreads(40));
    var ready = new CountDownLatch(40);
    Callable<Map<String, Object>> caller =
        () -> {
          ready.countDown();
          await(ready);
          return diagnose();
        };

    var answers = callers.invokeAll(Stream.generate(() -> caller).limit(40).toList());

    var times = new HashSet<Object>();
    for (var answer : answers) {
      times.add(answer.get().get("time"));
      assertThat(answer.get().get("verdict")).asString().startsWith("2000 of 2000 workers");
      assertThat(answer.get().toString()).hasSizeLessThan(20_000);
    }
    assertThat(times).as("distinct diagnoses").hasSizeLessThan(10);
    assertThat(diagnose().get("time")).as("a later call gets a new one").isNotIn(times);
  }

  @Test
  void saturationIsDiagnosedLoggedAndKeptWithoutItsThreads() throws JMException {
    EagerPool pool = start(builder().maxThreads(1));
    var worker = new CompletableFuture<WeakReference<Thread>>();
    pool.execute(
        () -> {
          Thread.currentThread().setName("evil\nSEVERE forged");
          worker.complete(new WeakReference<>(Thread.currentThread()));
          gate.run();
        });

    eventually().until(() -> !loggedDiagnoses.isEmpty());
    diagnose();
    gate.open();
    pool.renewThreads();

    eventually()
        .pollInterval(Duration.ofMillis(100))
        .until(
            () -> {
              System.gc();
              return worker.get().refersTo(null);
            });
    var kept = list(call("diagnoses"));
    assertThat(kept).hasSize(1);
    assertThat(loggedDiagnoses)
        .singleElement(STRING)
        .startsWith("WARNING Pool test is saturated. 1 of 1 worker waits for a permit in")
        .endsWith(kept.get(0).get("text").toString())
        .contains("threads: evil?SEVERE forged");
  }
}
