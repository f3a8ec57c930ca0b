package io.eagerpool.cli.text;

import io.eagerpool.settings.Names;
import java.io.PrintWriter;

/**
 * Standard output for results, and standard error for progress and problems. Every line is cleaned
 * here, so that no text from a node or a file can move the cursor or forge a line.
 *
 * @param rows the height of the screen, or 0 if the output goes to a file or a pipe
 * @param columns its width, or 0 if that is not known
 */
public record Terminal(PrintWriter out, PrintWriter err, int rows, int columns) {
  private static final String HOME_AND_CLEAR = "\u001b[H\u001b[J";

  public void print(String line) {
    out.println(Names.printable(line));
  }

  public void print(Table table) {
    table.lines().forEach(this::print);
  }

  /** Prints as much as fits on one row of the screen, and marks a cut. */
  public void printClipped(String line) {
    boolean fits = columns <= 0 || line.codePointCount(0, line.length()) <= columns;
    print(fits ? line : line.substring(0, line.offsetByCodePoints(0, columns - 1)) + ">");
  }

  public void printJson(Object value) {
    print(Json.write(value).replace("\u007f", "\\u007f"));
  }

  /** Tells the user something that is not a result. */
  public void tell(String line) {
    out.flush();
    err.println(Names.printable(line));
    err.flush();
  }

  public void clearScreen() {
    out.print(HOME_AND_CLEAR);
  }

  /** Flushes the output, and tells whether its reader is still there. */
  public boolean flush() {
    return !out.checkError();
  }
}
