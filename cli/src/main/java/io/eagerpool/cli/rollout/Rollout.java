package io.eagerpool.cli.rollout;

import static io.eagerpool.cli.rollout.Outcome.State.CHANGED;
import static io.eagerpool.cli.rollout.Outcome.State.REFUSED;
import static io.eagerpool.cli.rollout.Outcome.State.ROLLED_BACK;
import static io.eagerpool.cli.rollout.Outcome.State.UNCHANGED;
import static io.eagerpool.cli.rollout.Outcome.State.UNKNOWN;
import static java.util.Comparator.comparing;

import io.eagerpool.cli.nodes.NodeException;
import io.eagerpool.cli.nodes.Parallel;
import io.eagerpool.cli.text.Formats;
import io.eagerpool.cli.text.Terminal;
import io.eagerpool.diagnosis.Words;
import io.eagerpool.settings.Durations;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Takes a change that passed its dry runs through the stages. Each stage takes baselines, applies
 * the change, reads it back, and watches every pool changed so far. The first fault stops it, and
 * all is rolled back.
 */
public final class Rollout {
  private final List<Member> members;
  private final Pace pace;
  private final Delivery delivery;
  private final Terminal terminal;
  private final Interruption interruption;
  private Bystanders bystanders = new Bystanders(List.of());

  /** Each is touched by one thread at a time, which {@link Parallel} joins. */
  private static final class Member {
    final Step step;
    Outcome outcome = new Outcome(UNCHANGED, "its turn did not come");
    @Nullable Watch watch;

    Member(Step step) {
      this.step = step;
    }
  }

  private static final class Stop extends Exception {
    Stop(String reason) {
      super(reason);
    }
  }

  /** Looks at one pool, and says what is wrong with it. */
  private interface Check {
    Optional<String> fault(Member member) throws NodeException;
  }

  public Rollout(
      List<Step> steps,
      Pace pace,
      Delivery delivery,
      Terminal terminal,
      Interruption interruption) {
    this.members = steps.stream().map(Member::new).toList();
    this.pace = pace;
    this.delivery = delivery;
    this.terminal = terminal;
    this.interruption = interruption;
  }

  /** Runs to the end, and returns why it stopped and rolled back, if it did. */
  public Optional<String> run() {
    // A pool whose values stay the same would make a canary that shows nothing.
    List<List<Member>> stages =
        pace.stages()
            .split(members.stream().sorted(comparing(m -> !m.step.changesValues())).toList());
    String reason;
    try {
      for (int i = 0; i < stages.size(); i++) {
        List<Member> stage = stages.get(i);
        if (members.size() > 1) {
          var pools = stage.stream().map(member -> member.step.pool()).toList();
          terminal.tell("Stage %s of %s: %s".formatted(i + 1, stages.size(), Formats.some(pools)));
        }
        runStage(stage, stages.subList(i + 1, stages.size()));
      }
      delivery.complete();
      return Optional.empty();
    } catch (Stop stop) {
      reason = String.valueOf(stop.getMessage());
    } catch (RuntimeException e) {
      reason = "the command failed: " + e;
    }
    terminal.tell("Stopping: " + reason);
    rollBack();
    boolean worse = members.stream().anyMatch(m -> m.watch != null && m.watch.isWorse());
    return Optional.of(worse ? reason + bystanders.testify(pace) : reason);
  }

  /** Returns the state of every pool, in the order of the steps. */
  public Map<Step, Outcome> outcomes() {
    Map<Step, Outcome> outcomes = new LinkedHashMap<>();
    members.forEach(member -> outcomes.put(member.step, member.outcome));
    return outcomes;
  }

  private void runStage(List<Member> stage, List<List<Member>> later) throws Stop {
    List<Member> watched =
        stage.stream()
            .filter(member -> pace.watchSeconds() > 0 && member.step.changesValues())
            .toList();
    var waiting = later.stream().flatMap(List::stream).map(member -> member.step.pool());
    bystanders = new Bystanders(watched.isEmpty() ? List.of() : waiting.toList());
    check(watched, Rollout::takeBaseline);
    stage.forEach(member -> member.outcome = new Outcome(UNKNOWN, "the change was being sent"));
    record(stage, delivery.apply(steps(stage)));
    check(stage, Rollout::confirm);
    if (members.size() > 1) {
      long changed = members.stream().filter(member -> member.outcome.state() == CHANGED).count();
      terminal.tell("  %s of %s changed and read back".formatted(changed, members.size()));
    }
    if (!watched.isEmpty()) {
      watch();
    }
  }

  private static Optional<String> takeBaseline(Member member) throws NodeException {
    member.watch = new Watch(member.step.pool());
    return Optional.empty();
  }

  private static Optional<String> confirm(Member member) throws NodeException {
    Outcome.State state = member.outcome.state();
    return state == REFUSED || state == UNKNOWN
        ? Optional.of(member.outcome.detail())
        : member.step.mismatch(Difference::after);
  }

  /** Ends when the newest stage has been seen for long enough. Earlier ones are judged again. */
  private void watch() throws Stop {
    int seconds = pace.watchSeconds();
    terminal.tell(
        "  watching for %s; Ctrl-C rolls back".formatted(Durations.format(seconds * 1000L)));
    while (true) {
      check(
          members.stream().filter(member -> member.watch != null).toList(),
          member ->
              member.watch == null ? Optional.empty() : member.watch.poll(pace.signals(), seconds));
      if (members.stream().allMatch(m -> m.watch == null || m.watch.seconds() >= seconds)) {
        terminal.tell("  no worse");
        return;
      }
      interruption.pause();
    }
  }

  private void check(List<Member> some, Check check) throws Stop {
    List<String> faults =
        Parallel.map(some, member -> fault(member, check)).stream()
            .flatMap(Optional::stream)
            .toList();
    if (!faults.isEmpty()) {
      throw new Stop(Formats.some(faults));
    }
    if (interruption.isRequested()) {
      throw new Stop("interrupted");
    }
  }

  private static Optional<String> fault(Member member, Check check) {
    Optional<String> fault;
    try {
      fault = check.fault(member);
    } catch (NodeException e) {
      fault = Optional.of(e.reason());
    }
    return fault.map(what -> member.step.pool() + ": " + what);
  }

  private void rollBack() {
    List<Member> touched =
        members.stream().filter(member -> member.outcome.state().mayHaveChange()).toList();
    if (!touched.isEmpty()) {
      terminal.tell("Rolling back " + Words.count(touched.size(), "pool"));
    }
    record(touched, delivery.rollBack(steps(touched)));
    record(touched, Parallel.map(touched, Rollout::confirmRollback));
  }

  private static Outcome confirmRollback(Member member) {
    if (member.outcome.state() != ROLLED_BACK) {
      return member.outcome;
    }
    try {
      return member
          .step
          .mismatch(Difference::before)
          .map(mismatch -> new Outcome(CHANGED, "after the rollback, " + mismatch))
          .orElse(member.outcome);
    } catch (NodeException e) {
      return new Outcome(ROLLED_BACK, "by its own word; it could not be read back: " + e.reason());
    }
  }

  private static List<Step> steps(List<Member> some) {
    return some.stream().map(member -> member.step).toList();
  }

  private static void record(List<Member> some, List<Outcome> outcomes) {
    for (int i = 0; i < some.size(); i++) {
      some.get(i).outcome = outcomes.get(i);
    }
  }
}
