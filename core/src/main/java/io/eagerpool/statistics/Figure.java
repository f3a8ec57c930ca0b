package io.eagerpool.statistics;

import java.util.List;
import java.util.function.ToLongFunction;

/** One of the {@link Statistics}, as the MBean and the docs present it. */
public record Figure(String name, String description, ToLongFunction<Statistics> reader) {
  /** Every figure. */
  public static final List<Figure> ALL =
      List.of(
          new Figure("threads", "Workers", Statistics::threads),
          new Figure("busyThreads", "Workers that run a task", Statistics::busyThreads),
          new Figure("idleThreads", "Workers that have no task", Statistics::idleThreads),
          new Figure("queueSize", "Tasks that wait for a worker", Statistics::queueSize),
          new Figure("peakThreads", "Most workers at once", Statistics::peakThreads),
          new Figure("peakBusyThreads", "Most busy workers at once", Statistics::peakBusyThreads),
          new Figure("peakIdleThreads", "Most idle workers at once", Statistics::peakIdleThreads),
          new Figure("peakQueueSize", "Most waiting tasks at once", Statistics::peakQueueSize),
          new Figure(
              "submittedTasks", "Tasks handed in, accepted or not", Statistics::submittedTasks),
          new Figure(
              "completedTasks", "Tasks that ran, failed ones included", Statistics::completedTasks),
          new Figure("failedTasks", "Tasks that threw", Statistics::failedTasks),
          new Figure(
              "rejectedTasks",
              "Tasks refused at once or shed from the queue",
              Statistics::rejectedTasks),
          new Figure(
              "shedQueueFull",
              "Tasks rejected for maxQueueSize; on a server, 503s sent for it",
              Statistics::shedQueueFull),
          new Figure(
              "shedQueueTime",
              "Tasks rejected for maxQueueTime; on a server, 503s sent for it",
              Statistics::shedQueueTime),
          new Figure("renewedThreads", "Workers retired by renewal", Statistics::renewedThreads),
          new Figure(
              "refusedThreadStarts",
              "Threads that the system would not start",
              Statistics::refusedThreadStarts));
}
