package io.eagerpool;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eagerpool.statistics.Statistics;
import io.eagerpool.task.TaskRejectedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AdmissionTest extends PoolTestBase {
  @Test
  void startsThreadsBeforeItQueues() {
    EagerPool pool = start(builder().maxThreads(4));

    hold(pool, 7, 4);

    assertThat(pool.statistics())
        .isEqualTo(new Statistics(4, 4, 0, 3, 4, 4, 0, 3, 7, 0, 0, 0, 0, 0, 0, 0));
  }

  @Test
  void usesAnIdleWorkerBeforeItStartsOne() throws Exception {
    EagerPool pool = start(builder());
    for (int i = 0; i < 20; i++) {
      pool.submit(() -> {}).get();
      assertAtRest(pool);
    }
    assertThat(pool.statistics().peakThreads()).isOne();
  }

  @Test
  void oneWorkerRunsTasksInOrder() {
    EagerPool pool = start(builder().maxThreads(1));
    List<Integer> order = new ArrayList<>();

    IntStream.range(0, 5_000).forEach(i -> pool.execute(() -> order.add(i)));
    pool.close();

    assertThat(order).isEqualTo(IntStream.range(0, 5_000).boxed().toList());
  }

  @Test
  void queueOfZeroRefusesASecondTaskAtOnce() {
    EagerPool pool = start(builder().maxThreads(1).minSpareThreads(1).maxQueueSize(0));
    pool.execute(gate);

    assertThatThrownBy(() -> pool.execute(gate))
        .isInstanceOf(TaskRejectedException.class)
        .hasMessage("Pool test is full: maxThreads (1) and maxQueueSize (0) are both reached");
  }

  /** Invariant 3. */
  @Test
  void tasksOnTheirWayToIdleWorkersDoNotFillTheQueue() {
    EagerPool pool = start(builder().maxThreads(50).minSpareThreads(50).maxQueueSize(2));

    hold(pool, 52, 50);

    assertThatThrownBy(() -> pool.execute(gate)).isInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void timedSubmitTakesRoomThatAFinishedTaskMakes() throws Exception {
    EagerPool pool = start(builder().maxThreads(1).maxQueueSize(0));
    hold(pool, 1, 1);
    Future<String> submission = submitPatiently(pool);

    gate.open();

    assertThat(submission.get()).isEqualTo("ran");
  }

  @Test
  void timedSubmitTakesRoomThatALargerQueueMakes() throws Exception {
    EagerPool pool = start(builder().maxThreads(1).maxQueueSize(0));
    hold(pool, 1, 1);
    Future<String> submission = submitPatiently(pool);

    pool.reconfigure(Map.of("maxQueueSize", 1));

    awaitFigure(pool, Statistics::queueSize, 1);
    assertThat(submission).isNotDone();
  }

  @Test
  void timedSubmitEndsAtShutdown() {
    EagerPool pool = start(builder().maxThreads(1).maxQueueSize(0));
    hold(pool, 1, 1);
    Future<String> submission = submitPatiently(pool);

    pool.shutdown();

    assertThatThrownBy(() -> submission.get(30, SECONDS))
        .hasRootCauseMessage("Pool test is shut down");
  }

  @Test
  void timedSubmitIsRejectedWhenTheTimeIsUp() {
    EagerPool pool = start(builder().maxThreads(1).maxQueueSize(0));
    hold(pool, 1, 1);

    assertThatThrownBy(() -> pool.execute(gate, Duration.ofMillis(20)))
        .isInstanceOf(RejectedExecutionException.class);
    assertThat(pool.statistics().rejectedTasks()).isOne();
  }

  @Test
  void timedSubmitCanBeInterrupted() {
    EagerPool pool = start(builder());
    Thread.currentThread().interrupt();

    assertThatThrownBy(() -> pool.execute(gate, Duration.ofDays(1)))
        .isInstanceOf(InterruptedException.class);
    assertThat(pool.statistics().submittedTasks()).isZero();
  }

  @Test
  void servesCompletableFutures() {
    EagerPool pool = start(builder());
    assertThat(CompletableFuture.supplyAsync(() -> Thread.currentThread().getName(), pool).join())
        .isEqualTo("test-1");
  }

  /** Returns once the submitter is waiting for room. */
  private static Future<String> submitPatiently(EagerPool pool) {
    var submission = new FutureTask<>(() -> pool.submit(() -> "ran", Duration.ofDays(1)).get());
    var submitter = new Thread(submission);
    submitter.start();
    eventually().until(() -> submitter.getState() == Thread.State.TIMED_WAITING);
    return submission;
  }
}
