package io.eagerpool.micrometer;

import static io.eagerpool.settings.Setting.MAX_QUEUE_SIZE;
import static io.eagerpool.settings.Setting.MAX_THREADS;
import static io.eagerpool.settings.Setting.MIN_SPARE_THREADS;
import static io.micrometer.core.instrument.binder.BaseUnits.TASKS;
import static io.micrometer.core.instrument.binder.BaseUnits.THREADS;
import static java.lang.management.ManagementFactory.getPlatformMBeanServer;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.eagerpool.settings.Names;
import io.eagerpool.settings.Setting;
import io.eagerpool.settings.Settings;
import io.eagerpool.statistics.Figure;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** One pool's meters in one registry. They hold this object weakly, so its maker must keep it. */
final class PoolMeters {
  private final ObjectName mbean;
  private final MeterRegistry registry;
  private final List<Meter> meters = new ArrayList<>();

  PoolMeters(ObjectName mbean, MeterRegistry registry, Tags common) {
    this.mbean = mbean;
    this.registry = registry;
    String name = mbean.getKeyProperty("name");
    String pool = name.startsWith("\"") ? ObjectName.unquote(name) : name;
    Tags ours = common.and("pool", pool);
    for (Figure figure : Figure.ALL) {
      add(figure.name(), figure.kind(), figure.description(), ours, attribute(figure.name()));
    }
    for (Setting<?> limit : Figure.LIMITS) {
      var kind = limit.kind() == Setting.Kind.DURATION ? Figure.Kind.MILLIS : Figure.Kind.GAUGE;
      String description = "The setting " + limit + "; NaN while it is off";
      add(limit.name(), kind, description, ours, self -> self.readLimit(limit));
    }
    add("firingAlerts", Figure.Kind.GAUGE, "Alerts that fire", ours, attribute("firingAlerts"));
    add("settingsChanges", Figure.Kind.COUNTER, "Changes made", ours, attribute("version"));
    addStandard(common.and("name", pool));
  }

  private void add(
      String camelName,
      Figure.Kind kind,
      String description,
      Tags tags,
      ToDoubleFunction<PoolMeters> value) {
    String name = "eagerpool." + Names.spell(camelName, '.');
    switch (kind) {
      case COUNTER -> counter(name, description, null, tags, value);
      case GAUGE, RATE -> gauge(name, description, null, tags, value);
      case PERCENT ->
          gauge(name, description, "ratio", tags, pool -> value.applyAsDouble(pool) / 100);
      case MILLIS ->
          meters.add(
              TimeGauge.builder(name, this, MILLISECONDS, value)
                  .description(description)
                  .tags(tags)
                  .register(registry));
    }
  }

  /** With the units and the tag that Micrometer gives a {@code ThreadPoolExecutor}'s. */
  private void addStandard(Tags tags) {
    counter("executor.completed", "Tasks that ran", TASKS, tags, attribute("completedTasks"));
    gauge("executor.active", "Threads that run a task", THREADS, tags, attribute("busyThreads"));
    gauge("executor.queued", "Tasks that wait", TASKS, tags, attribute("queueSize"));
    gauge("executor.queue.remaining", "Room in the queue", TASKS, tags, PoolMeters::roomInQueue);
    gauge("executor.pool.size", "Threads in the pool", THREADS, tags, attribute("threads"));
    gauge("executor.pool.core", "Threads kept", THREADS, tags, attribute(MIN_SPARE_THREADS.name()));
    gauge("executor.pool.max", "Most threads", THREADS, tags, attribute(MAX_THREADS.name()));
  }

  /** As with the JDK's queues, one with no bound holds {@link Integer#MAX_VALUE}. */
  private double roomInQueue() {
    double bound = read(MAX_QUEUE_SIZE.name());
    return Math.max(0, (bound == Settings.OFF ? Integer.MAX_VALUE : bound) - read("queueSize"));
  }

  private void counter(
      String name,
      String description,
      @Nullable String unit,
      Tags tags,
      ToDoubleFunction<PoolMeters> value) {
    var builder = FunctionCounter.builder(name, this, value);
    meters.add(builder.description(description).baseUnit(unit).tags(tags).register(registry));
  }

  private void gauge(
      String name,
      String description,
      @Nullable String unit,
      Tags tags,
      ToDoubleFunction<PoolMeters> value) {
    var builder = Gauge.builder(name, this, value);
    meters.add(builder.description(description).baseUnit(unit).tags(tags).register(registry));
  }

  private static ToDoubleFunction<PoolMeters> attribute(String name) {
    return pool -> pool.read(name);
  }

  private double read(String attribute) {
    try {
      return ((Number) getPlatformMBeanServer().getAttribute(mbean, attribute)).doubleValue();
    } catch (JMException ended) {
      return Double.NaN;
    }
  }

  private double readLimit(Setting<?> limit) {
    double value = read(limit.name());
    return value == Settings.OFF ? Double.NaN : value;
  }

  void remove() {
    meters.forEach(registry::remove);
  }
}
