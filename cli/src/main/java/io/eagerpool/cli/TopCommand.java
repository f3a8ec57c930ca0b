package io.eagerpool.cli;

import static java.util.Comparator.comparingDouble;

import io.eagerpool.cli.nodes.Pool;
import io.eagerpool.cli.nodes.Survey;
import io.eagerpool.cli.text.Exit;
import io.eagerpool.cli.text.Formats;
import io.eagerpool.cli.text.UsageException;
import io.eagerpool.diagnosis.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "top", description = "Show the status live, with the pools in most trouble first.")
final class TopCommand extends Subcommand {
  private static final int FAILURES_SHOWN = 3;
  private static final Comparator<Pool> WORST_FIRST =
      by("rejectionRate").thenComparing(by("queueSize")).thenComparing(by("load"));

  @Mixin private Targets targets = new Targets();

  @Option(
      names = {"-i", "--interval"},
      order = 1,
      paramLabel = "TIME",
      description = "The pause between two frames. Default: 2s.")
  private String interval = "2s";

  @Option(
      names = {"-c", "--count"},
      order = 2,
      paramLabel = "N",
      description = "End after this many frames. Default: at Ctrl-C.")
  private long count = Long.MAX_VALUE;

  @Override
  Exit run() throws InterruptedException {
    long pause = Times.millis("--interval", interval, 100, Times.HOUR);
    if (count < 1) {
      throw new UsageException("--count must be at least 1");
    }
    Supplier<Survey> finder = targets.finder(context());
    for (long frame = 1; ; frame++) {
      Survey survey = finder.get();
      if (json) {
        terminal().printJson(survey.asJson("attributes"));
      } else {
        draw(survey);
      }
      if (!terminal().flush() || frame == count) {
        return survey.exit();
      }
      Thread.sleep(pause);
    }
  }

  private void draw(Survey survey) {
    int rows = terminal().rows();
    List<String> lines = new ArrayList<>(List.of(heading(survey)));
    survey.failures().stream()
        .limit(rows > 0 ? FAILURES_SHOWN : Long.MAX_VALUE)
        .forEach(failure -> lines.add(failure.toString()));
    lines.addAll(StatusTable.of(survey.pools().stream().sorted(WORST_FIRST).toList()).lines());
    if (rows == 0) {
      lines.add("");
    } else {
      terminal().clearScreen();
      if (rows > 2 && lines.size() >= rows) {
        int hidden = lines.size() - (rows - 2);
        lines.subList(rows - 2, lines.size()).clear();
        lines.add("and " + hidden + " more");
      }
    }
    lines.forEach(terminal()::printClipped);
  }

  private static String heading(Survey survey) {
    int failed = survey.failures().size();
    return "%s  %s, %s busy, %s waiting, %s done/s, %s shed/s%s"
        .formatted(
            Formats.time(System.currentTimeMillis()),
            Words.count(survey.answers().size(), "pool"),
            Math.round(sum(survey, "busyThreads")),
            Math.round(sum(survey, "queueSize")),
            Formats.rounded(sum(survey, "completionRate")),
            Formats.rounded(sum(survey, "rejectionRate")),
            failed == 0 ? "" : "; " + Words.count(failed, "node") + " not reached");
  }

  private static double sum(Survey survey, String figure) {
    return survey.answers().values().stream().mapToDouble(read -> read.get(figure).number()).sum();
  }

  private static Comparator<Pool> by(String figure) {
    return comparingDouble(pool -> -pool.attributes().get(figure).number());
  }
}
