package io.eagerpool.cli.text;

import io.eagerpool.settings.Durations;
import io.eagerpool.settings.Setting;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** Values as people read them. */
public final class Formats {
  private static final int MOST_NAMED = 8;

  private Formats() {}

  /** Returns a setting's value in a form that {@code set} takes back. */
  public static String setting(String name, Json value) {
    Setting<?> setting = Setting.byName().get(name);
    if (setting != null
        && setting.kind() == Setting.Kind.DURATION
        && value.value() instanceof Number) {
      return Durations.format(value.whole());
    }
    if (Setting.MAX_QUEUE_SIZE.equals(setting) && value.whole() < 0) {
      return "unbounded";
    }
    return value.text().isEmpty() ? "\"\"" : value.text();
  }

  /** Returns a measured time, rounded. */
  public static String millis(double millis) {
    return millis < 1000 ? rounded(millis) + "ms" : rounded(millis / 1000) + "s";
  }

  /** Returns a whole number, or one decimal if it is small. */
  public static String rounded(double number) {
    return number == 0 || number >= 10
        ? Long.toString(Math.round(number))
        : String.format(Locale.ROOT, "%.1f", number);
  }

  /** Returns a moment in the local time zone. */
  public static String time(long epochMillis) {
    return DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT)
        .format(Instant.ofEpochMilli(epochMillis).atZone(ZoneId.systemDefault()));
  }

  /** Returns the first few of a list, and how many more there are. */
  public static String some(List<?> all) {
    List<String> first = all.stream().limit(MOST_NAMED).map(Object::toString).toList();
    int more = all.size() - first.size();
    return String.join(", ", first) + (more > 0 ? " and " + more + " more" : "");
  }
}
