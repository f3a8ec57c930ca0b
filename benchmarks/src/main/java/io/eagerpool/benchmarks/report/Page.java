package io.eagerpool.benchmarks.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** Prints results and, for a whole suite, puts them between its markers in the docs. */
public record Page(Path docs, boolean writes, int rounds) {
  /** Publishes a suite's tables, with the versions and hardware that they were measured on. */
  public void publish(String suite, String tables) throws IOException {
    String block = tables.strip() + "\n\n<sub>" + conditions() + "</sub>\n";
    System.out.println(block);
    if (!writes) {
      return;
    }
    Path file = docs.resolve("benchmarks.md");
    String text = Files.readString(file);
    String open = "<!-- " + suite + " -->\n";
    int start = text.indexOf(open);
    int end = text.indexOf("<!-- /" + suite + " -->");
    if (start < 0 || end < start) {
      throw new IOException(file + " has no markers for " + suite);
    }
    Files.writeString(file, text.substring(0, start) + open + block + text.substring(end));
  }

  /** Publishes a bar chart of ratios. */
  public void publishChart(String name, String title, Map<String, Double> ratios)
      throws IOException {
    if (writes) {
      Files.writeString(docs.resolve(name), Chart.of(title, ratios));
    }
  }

  private String conditions() throws IOException {
    try (InputStream versions = Page.class.getResourceAsStream("versions.txt")) {
      return "Median (range) of %s rounds. %s cores, %s, %s %s, JDK %s. %s."
          .formatted(
              rounds,
              Runtime.getRuntime().availableProcessors(),
              processor(),
              System.getProperty("os.name"),
              System.getProperty("os.arch"),
              System.getProperty("java.version"),
              new String(Objects.requireNonNull(versions).readAllBytes(), UTF_8).strip());
    }
  }

  private static String processor() throws IOException {
    return Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
        .filter(line -> line.startsWith("model name"))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .findFirst()
        .orElse("unnamed processor");
  }
}
