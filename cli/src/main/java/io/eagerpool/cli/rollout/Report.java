package io.eagerpool.cli.rollout;

import static io.eagerpool.cli.rollout.Outcome.State.CHANGED;
import static io.eagerpool.cli.rollout.Outcome.State.REFUSED;
import static io.eagerpool.cli.rollout.Outcome.State.ROLLED_BACK;
import static io.eagerpool.cli.rollout.Outcome.State.UNCHANGED;

import io.eagerpool.cli.nodes.Survey;
import io.eagerpool.cli.text.Exit;
import io.eagerpool.cli.text.Formats;
import io.eagerpool.cli.text.Json;
import io.eagerpool.cli.text.Table;
import io.eagerpool.cli.text.Terminal;
import io.eagerpool.diagnosis.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How a change ended, with the state of every pool.
 *
 * @param result one word for scripts
 * @param summary one sentence for people
 */
public record Report(String result, Exit exit, String summary, Map<Step, Outcome> outcomes) {
  /** Reports a change that went no further than its dry runs. */
  public static Report unsent(String result, Exit exit, String why, List<Step> steps) {
    Map<Step, Outcome> outcomes = new LinkedHashMap<>();
    for (Step step : steps) {
      var state = step.errors().isEmpty() ? UNCHANGED : REFUSED;
      outcomes.put(step, new Outcome(state, String.join("; ", step.errors())));
    }
    return new Report(result, exit, why + " Nothing was changed.", outcomes);
  }

  /** Runs a rollout, and reports it. */
  public static Report of(Rollout rollout) {
    Optional<String> stop = rollout.run();
    Map<Step, Outcome> outcomes = rollout.outcomes();
    List<Outcome.State> states = outcomes.values().stream().map(Outcome::state).toList();
    if (stop.isEmpty()) {
      long changed = states.stream().filter(CHANGED::equals).count();
      String summary = "Changed %s of %s.".formatted(changed, Words.count(states.size(), "pool"));
      return new Report("done", Exit.OK, summary, outcomes);
    }
    String why = "Stopped: " + stop.get() + ". ";
    var left =
        outcomes.entrySet().stream()
            .filter(each -> each.getValue().state().mayHaveChange())
            .map(each -> each.getKey().pool())
            .toList();
    if (!left.isEmpty()) {
      return new Report(
          "incomplete", Exit.INCOMPLETE, why + "NOT rolled back: " + Formats.some(left), outcomes);
    }
    return states.contains(REFUSED) && !states.contains(ROLLED_BACK)
        ? new Report("refused", Exit.NO, why + "Nothing was changed.", outcomes)
        : new Report(
            "rolled-back",
            Exit.ROLLED_BACK,
            why + "Every pool has its earlier settings.",
            outcomes);
  }

  /** Prints a row for each pool, and names the nodes that the survey did not reach. */
  public void print(Terminal terminal, Survey survey) {
    var table = new Table("NODE", "POOL", "STATE", "CHANGE", "NOTE");
    outcomes.forEach(
        (step, outcome) ->
            table.add(
                step.pool().node(),
                step.pool().name(),
                outcome.state(),
                step.errors().isEmpty() ? Difference.describe(step.differences()) : "-",
                outcome.detail()));
    terminal.print(table);
    survey.tellFailures(terminal);
    terminal.print(summary);
  }

  public Object asJson(Survey survey) {
    var pools = outcomes.entrySet().stream().map(each -> asJson(each.getKey(), each.getValue()));
    return Json.object(
        "result",
        result,
        "summary",
        summary,
        "pools",
        pools.toList(),
        "failures",
        survey.failuresAsJson());
  }

  private static Object asJson(Step step, Outcome outcome) {
    return step.pool()
        .json(
            "state", outcome.state().toString(),
            "note", outcome.detail(),
            "differences", step.differences().stream().map(Difference::asJson).toList());
  }
}
