package io.eagerpool.cli;

import static io.eagerpool.cli.text.Formats.millis;
import static io.eagerpool.cli.text.Formats.rounded;

import io.eagerpool.cli.nodes.Pool;
import io.eagerpool.cli.text.Json;
import io.eagerpool.cli.text.Table;
import io.eagerpool.diagnosis.Words;
import java.util.ArrayList;
import java.util.List;

/** The table of {@code status} and {@code top}. */
final class StatusTable {
  private StatusTable() {}

  static Table of(List<Pool> pools) {
    var table =
        new Table(
            "NODE",
            "POOL",
            "BUSY",
            "LOAD",
            "QUEUE",
            "DONE/s",
            "SHED/s",
            "WAIT p99",
            "RUN p99",
            "NOTE");
    for (Pool pool : pools) {
      Json read = pool.attributes();
      long room = read.get("maxQueueSize").whole();
      table.add(
          pool.node(),
          pool.name(),
          read.get("busyThreads").whole() + "/" + read.get("threadLimit").whole(),
          read.get("load").whole() + "%",
          read.get("queueSize").whole() + (room < 0 ? "" : "/" + room),
          rounded(read.get("completionRate").number()),
          rounded(read.get("rejectionRate").number()),
          millis(read.get("queueWaitP99").number()),
          millis(read.get("runTimeP99").number()),
          notes(read));
    }
    return table;
  }

  private static String notes(Json read) {
    List<String> notes = new ArrayList<>();
    if (!read.get("state").text().equals("RUNNING")) {
      notes.add(read.get("state").text());
    }
    if (read.get("firingAlerts").whole() > 0) {
      notes.add(Words.count(read.get("firingAlerts").whole(), "alert"));
    }
    // While every worker hangs no wait ends, and the percentile shows nothing.
    if (read.get("oldestWait").number() >= 1000) {
      notes.add("oldest has waited " + millis(read.get("oldestWait").number()));
    }
    if (!read.get("settingsProblem").text().isEmpty()) {
      notes.add("settingsFile: " + read.get("settingsProblem").text());
    }
    return String.join("; ", notes);
  }
}
