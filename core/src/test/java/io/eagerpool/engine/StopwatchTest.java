package io.eagerpool.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.eagerpool.task.TaskKind;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Which waiting tasks keep their time of arrival, as the rate rises. */
class StopwatchTest {
  private final Runnable task = new FutureTask<>(() -> null);
  private long now;
  private final TaskQueue queue = new TaskQueue(new Census(), new Ledger(), () -> now);
  private final Stopwatch stopwatch =
      new Stopwatch(new TaskRunner(List.of()), new Spinner(), queue);

  @BeforeEach
  void takeSamples() {
    stopwatch.reportTo(
        new Timings() {
          @Override
          public void recordWait(long nanos, int weight) {}

          @Override
          public void recordRun(long nanos, int weight) {}
        });
  }

  @Test
  void taskAtAServersRateIsAgedFromItsArrival() {
    letPass(300_000);

    assertThat(expiresUnderALaterLimit()).isTrue();
  }

  @Test
  void taskOfAFloodIsAgedFromTheChange() {
    letPass(3_000_000);

    assertThat(expiresUnderALaterLimit()).isFalse();
    now += 10;
    assertThat(queue.pollExpired()).isSameAs(task);
  }

  @Test
  void floodEndsWithItsPeriod() {
    letPass(3_000_000);
    stopwatch.beginPeriod();

    assertThat(expiresUnderALaterLimit()).isTrue();
  }

  @Test
  void taskOfAFloodIsAgedFromItsArrivalUnderALimit() {
    letPass(3_000_000);
    queue.setTimeLimit(1_000);

    assertThat(expiresUnderALaterLimit()).isTrue();
  }

  private void letPass(int tasks) {
    for (int i = 0; i < tasks; i++) {
      stopwatch.sample(task);
    }
  }

  private boolean expiresUnderALaterLimit() {
    queue.force(task, TaskKind.NEW);
    now += 10;
    queue.setTimeLimit(10);
    return queue.pollExpired() != null;
  }
}
