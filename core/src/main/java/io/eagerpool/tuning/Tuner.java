package io.eagerpool.tuning;

import static java.lang.System.Logger.Level.INFO;
import static java.util.stream.Collectors.joining;

import io.eagerpool.settings.InvalidSettingsException;
import io.eagerpool.settings.Names;
import io.eagerpool.settings.Setting;
import io.eagerpool.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes every change of a running pool through: merge, validate, publish, act, record. */
public final class Tuner {
  private static final System.Logger LOG = System.getLogger("io.eagerpool");

  private final String pool;
  private final Function<Settings, List<String>> serverRules;
  private final Consumer<Settings> engine;
  private volatile Settings settings;

  /**
   * Starts from the given settings.
   *
   * @param serverRules describes what a server cannot run with, beyond the settings' own conflicts
   * @throws InvalidSettingsException if the settings break a rule
   */
  public Tuner(
      String pool,
      Settings settings,
      Function<Settings, List<String>> serverRules,
      Consumer<Settings> engine) {
    this.pool = pool;
    this.serverRules = serverRules;
    this.engine = engine;
    this.settings = validated(settings);
  }

  /** Returns the settings in force. */
  public Settings settings() {
    return settings;
  }

  /** Applies all the values or, by throwing {@link InvalidSettingsException}, none. */
  public synchronized Settings change(Map<String, ? extends @Nullable Object> values) {
    Settings before = settings;
    Settings after = validated(before.with(values));
    settings = after;
    engine.accept(after);
    record(before, after);
    return after;
  }

  private Settings validated(Settings candidate) {
    List<String> problems = new ArrayList<>(candidate.conflicts());
    problems.addAll(serverRules.apply(candidate));
    if (!problems.isEmpty()) {
      throw new InvalidSettingsException(problems);
    }
    return candidate;
  }

  private void record(Settings before, Settings after) {
    String changes =
        Setting.all().stream()
            .filter(setting -> !before.get(setting).equals(after.get(setting)))
            .map(setting -> setting + " " + show(before, setting) + " -> " + show(after, setting))
            .collect(joining(", "));
    if (!changes.isEmpty()) {
      LOG.log(INFO, "Pool " + pool + " changed: " + changes);
    }
  }

  private static Object show(Settings settings, Setting<?> setting) {
    Object value = settings.plain(setting);
    return value instanceof String ? Names.quote(value) : value;
  }
}
