package io.eagerpool.cli.text;

import io.eagerpool.settings.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Columns of text, each as wide as its widest cell. */
public final class Table {
  /** A longer cell pushes its own row out, and does not widen all the others. */
  private static final int WIDEST = 60;

  private final List<List<String>> rows = new ArrayList<>();
  private final int[] widths;

  public Table(String... headings) {
    widths = new int[headings.length];
    add((Object[]) headings);
  }

  public void add(Object... cells) {
    List<String> row = Arrays.stream(cells).map(cell -> Names.printable(cell.toString())).toList();
    for (int i = 0; i < row.size(); i++) {
      widths[i] = Math.max(widths[i], Math.min(row.get(i).length(), WIDEST));
    }
    rows.add(row);
  }

  /** Returns the headings and the rows, or nothing if there are no rows. */
  public List<String> lines() {
    return rows.size() == 1 ? List.of() : rows.stream().map(this::line).toList();
  }

  private String line(List<String> row) {
    var line = new StringBuilder();
    for (int i = 0; i < row.size(); i++) {
      line.append(row.get(i)).append(" ".repeat(2 + Math.max(0, widths[i] - row.get(i).length())));
    }
    return line.toString().stripTrailing();
  }
}
