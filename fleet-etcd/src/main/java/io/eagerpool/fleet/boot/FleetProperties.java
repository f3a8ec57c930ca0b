package io.eagerpool.fleet.boot;

import io.eagerpool.fleet.Fleet;
import io.eagerpool.settings.InvalidSettingsException;
import io.eagerpool.settings.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/** Turns {@code eagerpool.fleet.*} into the fleet's options, whose names it takes from there. */
final class FleetProperties {
  static final String PREFIX = "eagerpool.fleet";
  static final List<String> NAMES =
      Stream.concat(Stream.of("enabled"), Fleet.optionNames().stream())
          .map(name -> Names.spell(name, '-'))
          .toList();

  private FleetProperties() {}

  /** Returns no option if the application is not to join a fleet. As in Boot, empty is unset. */
  static Map<String, String> read(Environment environment) {
    Binder binder = Binder.get(environment);
    if (!binder.bind("eagerpool.enabled", Boolean.class).orElse(true)
        || !binder.bind(PREFIX + ".enabled", Boolean.class).orElse(true)) {
      return Map.of();
    }
    refuseUnknown(binder);
    List<String> endpoints =
        binder.bind(PREFIX + ".endpoints", Bindable.listOf(String.class)).orElse(List.of());
    if (String.join("", endpoints).isBlank()) {
      return Map.of();
    }
    Map<String, String> options = new LinkedHashMap<>();
    options.put("application", environment.getProperty("spring.application.name", ""));
    for (String name : NAMES) {
      binder
          .bind(PREFIX + "." + name, String.class)
          .ifBound(text -> options.compute(name, (same, old) -> text.isBlank() ? old : text));
    }
    options.put("endpoints", String.join(",", endpoints));
    options.remove("enabled");
    options.values().removeIf(String::isBlank);
    return options;
  }

  /** A variable's words arrive with dots between them, and a list's items with their numbers. */
  private static void refuseUnknown(Binder binder) {
    List<String> problems =
        binder
            .bind(PREFIX, Bindable.mapOf(String.class, String.class))
            .orElse(Map.of())
            .keySet()
            .stream()
            .map(typed -> typed.replaceFirst("\\.\\d+$", "").replace('.', '-'))
            .filter(typed -> Names.find(typed, NAMES).isEmpty())
            .map(typed -> PREFIX + ": " + Names.unknown("property", typed, NAMES))
            .toList();
    if (!problems.isEmpty()) {
      throw new InvalidSettingsException(problems);
    }
  }
}
