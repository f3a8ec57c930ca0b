package io.eagerpool.benchmarks.pools;

import static io.eagerpool.benchmarks.pools.Peer.PLATFORM_RIVALS;

import io.eagerpool.benchmarks.report.Page;
import io.eagerpool.benchmarks.report.Plan;
import io.eagerpool.benchmarks.report.Table;
import io.eagerpool.benchmarks.report.Table.Better;
import java.util.ArrayList;
import java.util.List;

/** The suites that need no server. Each returns its tables. */
public final class PoolSuites {
  private PoolSuites() {}

  /** Tiny tasks, where the pool is all that there is to measure. */
  public static String dispatch(Plan plan, Page page) throws Exception {
    List<Shape> shapes = new ArrayList<>();
    for (int producers : List.of(1, 2, 8)) {
      for (int batch : List.of(8, 100, 10_000)) {
        shapes.add(Shape.of(producers, batch));
        shapes.add(Shape.of(producers, batch).bounded());
      }
    }
    Table table = rates(plan, shapes);
    page.publishChart(
        "dispatch.svg",
        "Tasks a second, as a multiple of the best platform-thread peer (producers × batch)",
        table.ratios());
    return table + table.summary("");
  }

  /** Tasks that do some work, and small pools that are always saturated. */
  public static String work(Plan plan) throws Exception {
    Shape batches = Shape.of(1, 1_000);
    Table table =
        rates(
            plan,
            List.of(
                batches.working(2),
                batches.working(10),
                batches.working(50),
                batches.working(50).warm(),
                Shape.of(1, 500).onThreads(1),
                batches.onThreads(2),
                batches.onThreads(2).working(2),
                batches.onThreads(3).working(50),
                batches.onThreads(3).working(50).warm(),
                Shape.of(2, 1_000).onThreads(4),
                Shape.of(2, 1_000).onThreads(4).working(10)));
    return table + table.summary("");
  }

  /** Shapes that were kept out of tuning. */
  public static String untuned(Plan plan) throws Exception {
    Table table =
        rates(
            plan,
            List.of(
                Shape.of(32, 1),
                Shape.of(3, 30).working(1),
                Shape.of(1, 30).working(200),
                Shape.of(5, 3_000).onThreads(16).bounded(),
                Shape.of(3, 700).onThreads(5),
                Shape.of(4, 250).sleepingEvery(20)));
    return table + table.summary("");
  }

  /** One task at a time, bursts, idleness and allocation. */
  public static String latency(Plan plan) throws Exception {
    var table = new Table("Lower is better", Better.LOWER, PLATFORM_RIVALS);
    plan.interleave(
        List.of("Round trip, one task at a time, µs"),
        Peer.available(),
        (row, peer) -> table.add(row, peer, 1e6 / Shape.of(1, 1).tasksPerSecond(peer)));
    plan.interleave(
        List.of(Probe.values()),
        Peer.available(),
        (probe, peer) -> table.add(probe, peer, probe.measureInFork(peer)));
    return table.toString();
  }

  /** EagerPool alone, as its threads and its queue grow. */
  public static String scale(Plan plan) throws Exception {
    var table = new Table("Threads, queued tasks");
    plan.interleave(
        List.of(200, 2_000),
        List.of(1_000, 1_000_000),
        (threads, queued) -> {
          double[] figures = Probe.fork(ScaleProbe.class, threads.toString(), queued.toString());
          for (int i = 0; i < figures.length; i++) {
            table.add(
                "%,d and %,d".formatted(threads, queued), ScaleProbe.FIGURES.get(i), figures[i]);
          }
        });
    return table.toString();
  }

  private static Table rates(Plan plan, List<Shape> shapes) throws Exception {
    var table =
        new Table("Producers × batch; 1,000 tasks a second", Better.HIGHER, PLATFORM_RIVALS);
    plan.interleave(
        shapes,
        Peer.available(),
        (shape, peer) -> table.add(shape, peer, shape.tasksPerSecond(peer) / 1e3));
    return table;
  }
}
