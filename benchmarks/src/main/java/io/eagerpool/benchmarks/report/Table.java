package io.eagerpool.benchmarks.report;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Samples by row and column, as Markdown, with EagerPool's column set against its best rival. */
public final class Table {
  /** The column that is compared. */
  public static final String OURS = "EagerPool";

  /** Which way a figure is good. */
  public enum Better {
    HIGHER,
    LOWER
  }

  private final String corner;
  private final Better better;
  private final List<String> rivals;
  private final Set<String> columns = new LinkedHashSet<>();
  private final Map<String, Map<String, Sample>> rows = new LinkedHashMap<>();

  /** Creates a table whose last column compares ours with the best of the rivals. */
  public Table(String corner, Better better, List<?> rivals) {
    this.corner = corner;
    this.better = better;
    this.rivals = rivals.stream().map(Object::toString).toList();
  }

  /** Creates a table that compares nothing. */
  public Table(String corner) {
    this(corner, Better.HIGHER, List.of());
  }

  /** Adds one round's measurement. NaN means that there was nothing to measure. */
  public void add(Object row, Object column, double value) {
    columns.add(column.toString());
    Sample sample =
        rows.computeIfAbsent(row.toString(), unused -> new LinkedHashMap<>())
            .computeIfAbsent(column.toString(), unused -> new Sample());
    if (!Double.isNaN(value)) {
      sample.add(value);
    }
  }

  /** Returns, for each row that has a rival, how many times better ours is than the best one. */
  public Map<String, Double> ratios() {
    Map<String, Double> ratios = new LinkedHashMap<>();
    rows.forEach(
        (row, cells) -> bestRival(cells).ifPresent(best -> ratios.put(row, ratio(cells, best))));
    return ratios;
  }

  /** Returns a line with the geometric mean of the ratios of the rows whose names hold a word. */
  public String summary(String word) {
    var logs =
        ratios().entrySet().stream()
            .filter(row -> row.getKey().contains(word))
            .mapToDouble(row -> Math.log(row.getValue()))
            .summaryStatistics();
    return "Geometric mean of the %s%s ratios: **%.2f**. Lowest: %.2f.\n"
        .formatted(
            logs.getCount(),
            word.isEmpty() ? "" : " " + word,
            Math.exp(logs.getAverage()),
            Math.exp(logs.getMin()));
  }

  @Override
  public String toString() {
    List<String> header = new ArrayList<>(List.of(corner));
    header.addAll(columns);
    if (!rivals.isEmpty()) {
      header.add("Ratio");
    }
    var text = new StringBuilder(line(header) + line(Collections.nCopies(header.size(), "---")));
    rows.forEach(
        (row, cells) -> {
          List<String> line = new ArrayList<>(List.of(row));
          columns.forEach(column -> line.add(cells.getOrDefault(column, new Sample()).toString()));
          if (!rivals.isEmpty()) {
            line.add(bestRival(cells).map(best -> verdict(cells, best)).orElse("–"));
          }
          text.append(line(line));
        });
    return text + "\n";
  }

  private Optional<Sample> bestRival(Map<String, Sample> cells) {
    return rivals.stream()
        .filter(rival -> cells.containsKey(rival) && cells.containsKey(OURS))
        .map(cells::get)
        .min(comparingDouble(rival -> ratio(cells, rival)));
  }

  private double ratio(Map<String, Sample> cells, Sample rival) {
    double ours = cells.getOrDefault(OURS, new Sample()).median();
    return better == Better.HIGHER ? ours / rival.median() : rival.median() / ours;
  }

  private String verdict(Map<String, Sample> cells, Sample rival) {
    double ratio = ratio(cells, rival);
    String number = Double.isFinite(ratio) ? "%.2f".formatted(ratio) : "–";
    if (rival.overlaps(cells.getOrDefault(OURS, rival))) {
      return number + " level";
    }
    return ratio < 1 ? "**" + number + " lost**" : number;
  }

  private static String line(List<String> cells) {
    return cells.stream().collect(joining(" | ", "| ", " |\n"));
  }
}
