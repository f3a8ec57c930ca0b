package io.eagerpool.cli.rollout;

import io.eagerpool.cli.nodes.NodeException;
import io.eagerpool.cli.nodes.Parallel;
import io.eagerpool.cli.nodes.Pool;
import io.eagerpool.diagnosis.Words;
import java.util.List;
import java.util.Optional;

/**
 * A few pools that a stage leaves unchanged. If they get worse with it, the cause may be a surge in
 * traffic. That only explains a rollback and never prevents one, because a canary that floods a
 * shared database, or whose sheds are retried elsewhere, makes them worse too.
 */
final class Bystanders {
  private static final int MOST = 5;

  private final List<Watch> watches;

  /** Takes their baselines. One that does not answer is left out. */
  Bystanders(List<Pool> unchanged) {
    watches =
        Parallel.map(unchanged.stream().limit(MOST).toList(), Bystanders::watch).stream()
            .flatMap(Optional::stream)
            .toList();
  }

  /** Returns a sentence to append to a rollout's reason for stopping, or empty text. */
  String testify(Pace pace) {
    // Fewer bad seconds suffice here, since a stage stops the moment that it has had enough.
    int seconds = Math.min(pace.watchSeconds(), 3 * Signal.FEWEST_BAD);
    Parallel.map(watches, watch -> watch.poll(pace.signals(), seconds));
    long worse = watches.stream().filter(Watch::isWorse).count();
    return worse == 0
        ? ""
        : (". %s of %s got worse too, so the cause may be traffic or something that they share;"
                + " in a minute, the new level will be the baseline")
            .formatted(worse, Words.count(watches.size(), "unchanged pool"));
  }

  private static Optional<Watch> watch(Pool pool) {
    try {
      return Optional.of(new Watch(pool));
    } catch (NodeException e) {
      return Optional.empty();
    }
  }
}
