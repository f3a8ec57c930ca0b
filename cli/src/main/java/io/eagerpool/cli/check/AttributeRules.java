package io.eagerpool.cli.check;

import static io.eagerpool.cli.check.Finding.Level.ERROR;
import static io.eagerpool.cli.check.Finding.Level.NOTE;
import static io.eagerpool.cli.check.Finding.Level.WARNING;

import io.eagerpool.jolokia.JolokiaBridge;
import io.eagerpool.options.OptionReader;
import io.eagerpool.settings.InvalidSettingsException;
import io.eagerpool.settings.Names;
import io.eagerpool.settings.Setting;
import io.eagerpool.tomcat.ExecutorCheck;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Has the executor's and the bridge's own code judge attributes, and finds each verdict's line. */
final class AttributeRules {
  private static final Pattern NOT_A_NAME = Pattern.compile("[^\\w-]+");

  private final Review review;
  private final Path base;

  AttributeRules(Review review, Path base) {
    this.review = review;
    this.base = base;
  }

  /** Checks an EagerExecutor's attributes. */
  ExecutorCheck executor(Element element) {
    noteUnresolved(element);
    return check(element, element.properties(), ERROR, "");
  }

  /** Checks attributes of this element that the suggested edits would give to an EagerExecutor. */
  ExecutorCheck futureExecutor(Element element, Map<String, String> attributes) {
    return check(element, attributes, WARNING, "EagerPool would refuse this: ");
  }

  void listener(Element element) {
    noteUnresolved(element);
    JolokiaBridge.Builder bridge = JolokiaBridge.builder();
    element.properties().forEach(bridge::set);
    try {
      bridge.check();
    } catch (InvalidSettingsException e) {
      e.problems().forEach(problem -> report(element, ERROR, "", problem));
    }
  }

  private ExecutorCheck check(
      Element element, Map<String, String> attributes, Finding.Level level, String prefix) {
    ExecutorCheck check = ExecutorCheck.of(attributes, base);
    List<String> unknowable =
        attributes.keySet().stream()
            .filter(name -> OptionReader.isUnresolved(attributes.getOrDefault(name, "")))
            .flatMap(name -> Setting.find(name).stream())
            .map(Setting::name)
            .toList();
    check.problems().stream()
        .filter(problem -> words(withoutAdvice(problem)).noneMatch(unknowable::contains))
        .forEach(problem -> report(element, level, prefix, problem));
    check.warnings().forEach(warning -> report(element, WARNING, "", warning));
    return check;
  }

  private void noteUnresolved(Element element) {
    element
        .properties()
        .forEach(
            (name, value) -> {
              if (OptionReader.isUnresolved(value)) {
                // Only a bare placeholder is shown, since the text around one may be a secret.
                String shown = value.matches("\\$\\{[\\w.-]{1,80}}") ? value : "a ${...}";
                review.add(
                    element.line(name),
                    NOTE,
                    "%s is not checked: %s must be set when Tomcat starts, and -D sets it here"
                        .formatted(name, shown));
              }
            });
  }

  private void report(Element element, Finding.Level level, String prefix, String problem) {
    int line =
        firstNamed(withoutAdvice(problem), element.properties().keySet())
            .map(element::line)
            .orElse(element.line());
    review.add(line, level, prefix + problem);
  }

  private static Optional<String> firstNamed(String problem, Collection<String> attributes) {
    return words(problem).flatMap(word -> Names.find(word, attributes).stream()).findFirst();
  }

  /** What follows a semicolon names other settings: those that may have been meant. */
  private static String withoutAdvice(String problem) {
    return problem.split(";", 2)[0];
  }

  private static Stream<String> words(String text) {
    return NOT_A_NAME.splitAsStream(text);
  }
}
