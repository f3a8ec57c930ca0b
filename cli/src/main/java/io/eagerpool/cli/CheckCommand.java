package io.eagerpool.cli;

import io.eagerpool.cli.check.Edit;
import io.eagerpool.cli.check.Finding;
import io.eagerpool.cli.check.Review;
import io.eagerpool.cli.text.Exit;
import io.eagerpool.cli.text.Json;
import io.eagerpool.diagnosis.Words;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = "Check a server.xml offline, and show the lines that adopt EagerPool.")
final class CheckCommand extends Subcommand {
  @Parameters(paramLabel = "FILE", description = "Tomcat's server.xml. It is only read.")
  private Path file = Path.of("");

  @Option(
      names = "-D",
      order = 1,
      paramLabel = "NAME=VALUE",
      description = "A value for $${NAME}. A catalina.properties beside the file is read too.")
  private Map<String, String> properties = new LinkedHashMap<>();

  @Option(names = "--strict", order = 2, description = "Fail on warnings too.")
  private boolean strict;

  @Override
  Exit run() {
    Review review = Review.of(file, properties);
    int errors = review.count(Finding.Level.ERROR);
    int warnings = review.count(Finding.Level.WARNING);
    if (json) {
      terminal()
          .printJson(
              Json.object(
                  "file", file.toString(),
                  "findings", review.findings().stream().map(Finding::asJson).toList(),
                  "edits", review.edits().stream().map(Edit::asJson).toList()));
    } else {
      review.findings().forEach(finding -> terminal().print(file + ":" + finding));
      terminal().print(Words.count(errors, "error") + ", " + Words.count(warnings, "warning"));
      printEdits(review);
    }
    return errors > 0 || (strict && warnings > 0) ? Exit.NO : Exit.OK;
  }

  private void printEdits(Review review) {
    if (!review.edits().isEmpty()) {
      terminal().print("");
      terminal()
          .print("With eagerpool-tomcat-<version>-all.jar in Tomcat's lib/, change these lines:");
      review.edits().forEach(edit -> terminal().print("  " + edit.describe()));
    }
  }
}
