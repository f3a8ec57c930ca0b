package io.eagerpool.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.eagerpool.benchmarks.report.Table.Better;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TableTest {
  private static void add(Table table, String row, String column, double... rounds) {
    for (double value : rounds) {
      table.add(row, column, value);
    }
  }

  @Test
  void comparesMediansWithTheBestRivalAndIgnoresOtherColumns() {
    var table = new Table("Rate", Better.HIGHER, List.of("A", "B"));
    add(table, "row", Table.OURS, 90, 1000, 80);
    add(table, "row", "A", 10);
    add(table, "row", "B", 20, 40);
    add(table, "row", "For reference", 500);

    assertThat(table.ratios()).isEqualTo(Map.of("row", 3.0));
    assertThat(table.toString()).contains("| row | 90 (80–1000) | 10 | 30 (20–40) | 500 |");
  }

  @Test
  void marksALossUnlessTheRangesMeet() {
    var table = new Table("Time", Better.LOWER, List.of("A"));
    add(table, "apart", Table.OURS, 4);
    add(table, "apart", "A", 2);
    add(table, "meeting", Table.OURS, 2, 4, 4);
    add(table, "meeting", "A", 2);

    assertThat(table.toString().lines().filter(line -> line.contains("lost")))
        .singleElement()
        .asString()
        .startsWith("| apart");
    assertThat(table.toString()).contains("level");
  }
}
