package io.eagerpool.settings;

import io.eagerpool.task.RejectionPolicy;
import io.eagerpool.task.StandardPolicy;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One setting and, as constants, the catalogue of them all. Parsing, the MBean and the table in the
 * docs follow this catalogue. Durations are held in milliseconds.
 *
 * @param <T> the type of the setting's value
 */
public final class Setting<T> {
  private static final Map<String, Setting<?>> BY_NAME = new LinkedHashMap<>();

  public static final Setting<Integer> MAX_THREADS =
      declare("maxThreads", Syntax.count(1, Integer.MAX_VALUE), 200, "Most workers");

  public static final Setting<Integer> MIN_SPARE_THREADS =
      declare(
          "minSpareThreads",
          Syntax.count(0, Integer.MAX_VALUE),
          0,
          "Workers kept when idle",
          "minThreads");

  public static final Setting<Integer> MAX_QUEUE_SIZE =
      declare(
          "maxQueueSize",
          Syntax.countOrUnbounded(),
          Settings.OFF,
          "Tasks that may wait while all workers are busy; -1 is unbounded");

  public static final Setting<Long> MAX_QUEUE_TIME =
      declare(
          "maxQueueTime",
          Syntax.durationOrOff(1),
          (long) Settings.OFF,
          "Longest wait before a task is shed; -1 is off");

  public static final Setting<RejectionPolicy> REJECTION_POLICY =
      declare(
          "rejectionPolicy",
          Syntax.policy(),
          StandardPolicy.ABORT,
          "What a full queue does: abort, discard-oldest, caller-runs or discard");

  public static final Setting<Long> MAX_IDLE_TIME =
      declare(
          "maxIdleTime",
          Syntax.durationOrOff(0),
          60_000L,
          "Idle time before a worker leaves; -1 keeps it",
          "idleTimeout");

  public static final Setting<Boolean> ALLOW_CORE_THREAD_TIME_OUT =
      declare("allowCoreThreadTimeOut", Syntax.flag(), false, "Spare workers may leave too");

  public static final Setting<Boolean> PRESTART_MIN_SPARE_THREADS =
      declare(
          "prestartminSpareThreads",
          Syntax.flag(),
          true,
          "Start the spare workers before they are needed");

  public static final Setting<Long> THREAD_RENEWAL_DELAY =
      declare(
          "threadRenewalDelay",
          Syntax.durationOrOff(0),
          0L,
          "Pause between the renewals of two workers; -1 turns renewal off");

  public static final Setting<String> NAME_PREFIX =
      declare("namePrefix", Syntax.threadName(), "pool-", "Start of each worker's thread name");

  public static final Setting<Boolean> DAEMON =
      declare("daemon", Syntax.flag(), false, "Workers are daemon threads");

  public static final Setting<Integer> THREAD_PRIORITY =
      declare(
          "threadPriority",
          Syntax.count(Thread.MIN_PRIORITY, Thread.MAX_PRIORITY),
          Thread.NORM_PRIORITY,
          "Priority of the workers, from 1 to 10");

  private static final List<Setting<?>> ALL = BY_NAME.values().stream().distinct().toList();

  private final String name;
  private final Syntax<T> syntax;
  private final T defaultValue;
  private final String description;

  private Setting(String name, Syntax<T> syntax, T defaultValue, String description) {
    this.name = name;
    this.syntax = syntax;
    this.defaultValue = defaultValue;
    this.description = description;
  }

  private static <T> Setting<T> declare(
      String name, Syntax<T> syntax, T defaultValue, String description, String... aliases) {
    var setting = new Setting<>(name, syntax, defaultValue, description);
    BY_NAME.put(name, setting);
    for (String alias : aliases) {
      BY_NAME.put(alias, setting);
    }
    return setting;
  }

  /** Returns every setting, the most important first. */
  public static List<Setting<?>> all() {
    return ALL;
  }

  /** Returns every setting under its name, and under its other names if it has any. */
  public static Map<String, Setting<?>> byName() {
    return Collections.unmodifiableMap(BY_NAME);
  }

  /**
   * Finds a setting by any of its names, in any letter case, camel or kebab.
   *
   * @throws InvalidSettingsException if there is none, with the name that was likely meant
   */
  public static Setting<?> named(String typed) {
    return Names.find(typed, BY_NAME.keySet())
        .map(BY_NAME::get)
        .orElseThrow(
            () -> new InvalidSettingsException(Names.unknown("setting", typed, BY_NAME.keySet())));
  }

  /** Returns the name used in configuration and as the MBean's attribute. */
  public String name() {
    return name;
  }

  /** Returns the type of the value. */
  public Class<T> type() {
    return syntax.type();
  }

  /** Returns what the setting means, in one phrase. */
  public String description() {
    return description;
  }

  T defaultValue() {
    return defaultValue;
  }

  T parse(@Nullable Object value) {
    if (value == null) {
      throw new InvalidSettingsException(name + " has no value");
    }
    try {
      return syntax.parser().apply(value);
    } catch (IllegalArgumentException e) {
      throw new InvalidSettingsException(name + "=" + Names.quote(value) + ": " + e.getMessage());
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
