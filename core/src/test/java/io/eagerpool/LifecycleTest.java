package io.eagerpool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eagerpool.statistics.PoolState;
import io.eagerpool.task.TaskListener;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** The contract of {@link java.util.concurrent.ExecutorService}. */
class LifecycleTest extends PoolTestBase {
  private static final Callable<Integer> FAILING =
      () -> {
        throw new IllegalStateException("failing");
      };

  @Test
  void shutdownRefusesNewTasksAndRunsTheRest() throws Exception {
    EagerPool pool = start(builder().maxThreads(2));
    hold(pool, 5, 2);

    pool.shutdown();

    assertThat(pool.state()).isEqualTo(PoolState.SHUTDOWN);
    assertThatThrownBy(() -> pool.execute(gate)).isInstanceOf(RejectedExecutionException.class);
    assertThat(pool.awaitTermination(1, MILLISECONDS)).isFalse();
    gate.open();
    assertThat(pool.awaitTermination(30, SECONDS)).isTrue();
    assertThat(gate.entered).hasValue(5);
    assertThat(gate.interrupted).hasValue(0);
  }

  @Test
  void shutdownNowInterruptsAndReturnsTheWaitingTasksInOrder() throws Exception {
    EagerPool pool = start(builder().maxThreads(2));
    hold(pool, 2, 2);
    Object first = pool.submit(gate);
    Object second = pool.submit(gate);

    assertThat(pool.shutdownNow()).isEqualTo(List.of(first, second));

    assertThat(pool.awaitTermination(30, SECONDS)).isTrue();
    assertThat(gate.interrupted).hasValue(2);
  }

  @Test
  void staysInStopWhileATaskIgnoresTheInterrupt() {
    EagerPool pool = start(builder());
    pool.execute(
        () -> {
          gate.run();
          gate.run();
        });
    gate.awaitEntered(1);

    pool.shutdownNow();
    gate.awaitEntered(2);
    pool.shutdown();

    assertThat(pool.state()).isEqualTo(PoolState.STOP);
    assertThat(pool.isShutdown()).isTrue();
    assertThat(pool.isTerminated()).isFalse();
  }

  @Test
  void listenersSeeEachTaskAndThenTidying() {
    List<String> events = new CopyOnWriteArrayList<>();
    var self = new AtomicReference<EagerPool>();
    var listener =
        new TaskListener() {
          @Override
          public void beforeTask(Runnable task) {
            events.add("before");
          }

          @Override
          public void afterTask(Runnable task, Throwable failure) {
            events.add("after " + (failure == null ? "success" : failure.getMessage()));
          }

          @Override
          public void terminated() {
            events.add(self.get().state().name());
          }
        };
    EagerPool pool = start(builder().maxThreads(1).listener(listener));
    self.set(pool);

    pool.execute(() -> events.add("run"));
    Future<?> failed = pool.submit(FAILING);
    pool.close();

    assertThat(failed).isDone();
    assertThat(events)
        .containsExactly("before", "run", "after success", "before", "after failing", "TIDYING");
    assertThat(pool.statistics().failedTasks()).isOne();
  }

  @Test
  void noThreadOutlivesThePool() {
    EagerPool pool = start(EagerPool.builder("mortal").minSpareThreads(3));

    pool.close();

    eventually()
        .untilAsserted(
            () ->
                assertThat(Thread.getAllStackTraces().keySet())
                    .noneMatch(thread -> thread.getName().contains("mortal")));
  }

  @Test
  void interruptedCloseStopsThePoolAndCancelsWhatWaited() {
    EagerPool pool = start(builder().maxThreads(1));
    hold(pool, 1, 1);
    Future<?> waiting = pool.submit(gate);

    Thread.currentThread().interrupt();
    pool.close();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(waiting).isCancelled();
  }

  @Test
  void invokeAllReturnsEveryResult() throws Exception {
    List<Future<Integer>> results = start(builder()).invokeAll(List.of(() -> 1, FAILING));

    assertThat(results.get(0).get()).isOne();
    assertThatThrownBy(results.get(1)::get).hasRootCauseMessage("failing");
  }

  @Test
  void invokeAnyReturnsTheFirstSuccessAndCancelsTheRest() throws Exception {
    EagerPool pool = start(builder());

    assertThat(pool.invokeAny(List.of(Executors.callable(gate, 0), FAILING, () -> 7))).isEqualTo(7);

    assertAtRest(pool);
  }

  @Test
  void invokeAnyReportsFailureTimeoutAndBadArguments() {
    EagerPool pool = start(builder());

    assertThatThrownBy(() -> pool.invokeAny(List.of(FAILING, FAILING)))
        .hasRootCauseMessage("failing");
    assertThatThrownBy(() -> pool.invokeAny(List.of(Executors.callable(gate)), 5, MILLISECONDS))
        .isInstanceOf(TimeoutException.class);
    assertThatThrownBy(() -> pool.invokeAny(List.of()))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> pool.execute(null)).isInstanceOf(NullPointerException.class);
  }
}
