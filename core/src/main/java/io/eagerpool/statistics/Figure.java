package io.eagerpool.statistics;

import static io.eagerpool.statistics.Figure.Kind.COUNTER;
import static io.eagerpool.statistics.Figure.Kind.GAUGE;
import static io.eagerpool.statistics.Figure.Kind.MILLIS;
import static io.eagerpool.statistics.Figure.Kind.PERCENT;
import static io.eagerpool.statistics.Figure.Kind.RATE;

import io.eagerpool.settings.Setting;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** One number of a {@link Snapshot}, as the MBean, the metrics and the docs present it. */
public record Figure(
    String name, Kind kind, String description, Function<Snapshot, Number> reader) {
  /** What a figure measures. */
  public enum Kind {
    /** A count that only grows. */
    COUNTER,
    /** A count that rises and falls. */
    GAUGE,
    PERCENT,
    /** Tasks a second. */
    RATE,
    MILLIS;

    /** Tells whether the figure is a {@code Long}, and not a {@code Double}. */
    public boolean isWhole() {
      return this != RATE && this != MILLIS;
    }
  }

  /** The settings that figures are measured against, which metrics show beside them. */
  public static final List<Setting<?>> LIMITS =
      List.of(
          Setting.MAX_THREADS,
          Setting.MIN_SPARE_THREADS,
          Setting.MAX_QUEUE_SIZE,
          Setting.MAX_QUEUE_TIME,
          Setting.MAX_IDLE_TIME,
          Setting.STUCK_TASK_TIME);

  /** Every figure. */
  public static final List<Figure> ALL =
      List.of(
          count("threads", GAUGE, "Workers", Statistics::threads),
          count("busyThreads", GAUGE, "Workers that run a task", Statistics::busyThreads),
          count("idleThreads", GAUGE, "Workers that have no task", Statistics::idleThreads),
          count("queueSize", GAUGE, "Tasks that wait for a worker", Statistics::queueSize),
          count("peakThreads", GAUGE, "Most workers at once", Statistics::peakThreads),
          count("peakBusyThreads", GAUGE, "Most busy workers at once", Statistics::peakBusyThreads),
          count("peakIdleThreads", GAUGE, "Most idle workers at once", Statistics::peakIdleThreads),
          count("peakQueueSize", GAUGE, "Most waiting tasks at once", Statistics::peakQueueSize),
          count(
              "submittedTasks",
              COUNTER,
              "Tasks handed in, accepted or not",
              Statistics::submittedTasks),
          count(
              "completedTasks",
              COUNTER,
              "Tasks that ran, failed ones included",
              Statistics::completedTasks),
          count("failedTasks", COUNTER, "Tasks that threw", Statistics::failedTasks),
          count(
              "rejectedTasks",
              COUNTER,
              "Tasks refused at once or shed from the queue",
              Statistics::rejectedTasks),
          count(
              "shedQueueFull",
              COUNTER,
              "Tasks rejected for maxQueueSize; on a server, 503s sent for it",
              Statistics::shedQueueFull),
          count(
              "shedQueueTime",
              COUNTER,
              "Tasks rejected for maxQueueTime; on a server, 503s sent for it",
              Statistics::shedQueueTime),
          count(
              "renewedThreads", COUNTER, "Workers retired by renewal", Statistics::renewedThreads),
          count(
              "refusedThreadStarts",
              COUNTER,
              "Threads that the system would not start",
              Statistics::refusedThreadStarts),
          activity("threadLimit", GAUGE, "Most workers allowed now", Activity::threadLimit),
          activity("load", PERCENT, "Busy workers, as a share of threadLimit", Activity::load),
          activity("peakLoad", PERCENT, "Highest load", Activity::peakLoad),
          activity("submitRate", RATE, "Tasks handed in", Activity::submitRate),
          activity("completionRate", RATE, "Tasks completed", Activity::completionRate),
          activity("rejectionRate", RATE, "Tasks rejected", Activity::rejectionRate),
          activity(
              "queueWaitP50", MILLIS, "Median wait for a worker", now -> now.queueWait().p50()),
          activity(
              "queueWaitP99", MILLIS, "99th percentile of the wait", now -> now.queueWait().p99()),
          activity(
              "queueWaitMax",
              MILLIS,
              "Longest wait, those under way included",
              now -> now.queueWait().max()),
          activity("runTimeP50", MILLIS, "Median run time of a task", now -> now.runTime().p50()),
          activity(
              "runTimeP99", MILLIS, "99th percentile of the run time", now -> now.runTime().p99()),
          activity(
              "runTimeMax",
              MILLIS,
              "Longest run, those under way included",
              now -> now.runTime().max()),
          activity("oldestWait", MILLIS, "Age of the oldest waiting task", Activity::oldestWait));

  private static Figure count(
      String name, Kind kind, String description, ToLongFunction<Statistics> reader) {
    return new Figure(name, kind, description, now -> reader.applyAsLong(now.counts()));
  }

  private static Figure activity(
      String name, Kind kind, String description, ToDoubleFunction<Activity> reader) {
    return kind.isWhole()
        ? new Figure(name, kind, description, now -> (long) reader.applyAsDouble(now.activity()))
        : new Figure(name, kind, description, now -> reader.applyAsDouble(now.activity()));
  }
}
