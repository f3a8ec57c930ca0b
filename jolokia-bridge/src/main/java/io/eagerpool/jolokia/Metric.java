package io.eagerpool.jolokia;

import io.eagerpool.settings.Names;
import io.eagerpool.settings.Setting;
import io.eagerpool.statistics.Figure;
import java.util.List;
import java.util.stream.Stream;

/**
 * A numeric attribute of a pool's MBean, as Prometheus names and scales it.
 *
 * @param name without the {@code _total} that the format gives a counter
 * @param perUnit how many of the attribute's units make Prometheus's base unit
 */
record Metric(String attribute, String name, String help, boolean isCounter, double perUnit) {
  static final List<Metric> ALL =
      Stream.of(
              Figure.ALL.stream().map(each -> of(each.name(), each.kind(), each.description())),
              Figure.LIMITS.stream().map(Metric::of),
              Stream.of(
                  of("firingAlerts", Figure.Kind.GAUGE, "Alerts that are firing"),
                  new Metric(
                      "version", nameOf("settingsChanges"), "Changes of the settings", true, 1)))
          .flatMap(metrics -> metrics)
          .toList();

  private static Metric of(Setting<?> limit) {
    var kind = limit.kind() == Setting.Kind.DURATION ? Figure.Kind.MILLIS : Figure.Kind.GAUGE;
    return of(limit.name(), kind, "The setting " + limit.name() + "; absent while it is off");
  }

  private static Metric of(String attribute, Figure.Kind kind, String help) {
    String name = nameOf(attribute);
    return switch (kind) {
      case COUNTER -> new Metric(attribute, name, help, true, 1);
      case GAUGE -> new Metric(attribute, name, help, false, 1);
      case PERCENT -> new Metric(attribute, name + "_ratio", help, false, 100);
      case RATE -> new Metric(attribute, name, help + ", a second", false, 1);
      case MILLIS -> new Metric(attribute, name + "_seconds", help, false, 1000);
    };
  }

  /** Turns {@code queueWaitP99} into {@code eagerpool_queue_wait_p99}. */
  static String nameOf(String attribute) {
    return "eagerpool_" + Names.spell(attribute, '_');
  }
}
