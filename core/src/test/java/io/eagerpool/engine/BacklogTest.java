package io.eagerpool.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Order and expiry, on a clock of the test's own that is about to overflow. */
class BacklogTest {
  private record Named(String name) implements Runnable {
    @Override
    public void run() {}
  }

  private long now = Long.MAX_VALUE - 50;
  private final Backlog backlog = new Backlog(() -> now, task -> !name(task).startsWith("kept"));

  private static String name(Runnable task) {
    return ((Named) task).name;
  }

  private void add(String... names) {
    Stream.of(names).forEach(name -> backlog.add(new Named(name), true));
  }

  private static List<String> all(Supplier<Runnable> source) {
    return Stream.generate(source).takeWhile(Objects::nonNull).map(BacklogTest::name).toList();
  }

  @Test
  void withNoLimitOrderIsKeptHoweverLongTasksWait() {
    add("a", "b");
    now += 1_000_000;
    add("c");

    assertThat(all(backlog::pollExpired)).isEmpty();
    assertThat(all(backlog::poll)).containsExactly("a", "b", "c");
  }

  @Test
  void burstThatDrainsInTimeKeepsItsOrder() {
    backlog.setLimit(100);
    now += 1_000;
    add("a", "b", "c");
    now += 99;

    assertThat(all(backlog::poll)).containsExactly("a", "b", "c");
  }

  @Test
  void standingQueueIsServedNewestFirstUntilItHasBeenEmpty() {
    backlog.setLimit(100);
    add("a");
    now += 60;
    add("b", "c", "d");
    now += 40;

    assertThat(all(backlog::poll)).containsExactly("d", "c", "b");
    assertThat(all(backlog::pollExpired)).containsExactly("a");

    add("e", "f");
    assertThat(all(backlog::poll)).containsExactly("e", "f");
  }

  @Test
  void expiryIsDueWhenTheOldestReachesTheLimit() {
    backlog.setLimit(100);
    assertThat(backlog.nanosToExpiry()).isEqualTo(100);
    add("a");
    now += 99;

    assertThat(backlog.pollExpired()).isNull();
    assertThat(backlog.nanosToExpiry()).isOne();
    now += 1;
    assertThat(all(backlog::pollExpired)).containsExactly("a");
    assertThat(backlog.isEmpty()).isTrue();
  }

  @Test
  void limitSetLaterCountsTheTimeAlreadyWaited() {
    add("old");
    now += 500;
    add("young");

    backlog.setLimit(100);

    assertThat(all(backlog::pollExpired)).containsExactly("old");
  }

  @Test
  void limitTurnedOffRestoresOrderAndLosesNothing() {
    backlog.setLimit(100);
    add("a", "b");
    assertThat(backlog.pollExpired()).isNull();

    backlog.setLimit(Backlog.NO_LIMIT);
    now += 500;
    add("c");

    assertThat(all(backlog::poll)).containsExactly("a", "b", "c");
  }

  @Test
  void taskThatCannotBeDroppedIsNeitherEvictedNorExpired() {
    backlog.setLimit(100);
    add("kept1", "a", "kept2", "b");

    assertThat(name(backlog.pollOldest())).isEqualTo("a");
    now += 100;

    assertThat(all(backlog::pollExpired)).containsExactly("b");
    assertThat(all(backlog::poll)).containsExactly("kept1", "kept2");
  }

  @Test
  void drainingTakesExpiredTasksToo() {
    backlog.setLimit(100);
    add("a");
    now += 100;
    add("b");

    assertThat(all(backlog::pollAny)).containsExactly("a", "b");
  }
}
