package io.eagerpool.benchmarks.servers;

import static java.util.Comparator.comparingDouble;

import io.eagerpool.benchmarks.report.Plan;
import io.eagerpool.benchmarks.report.Sample;
import io.eagerpool.benchmarks.report.Table;
import io.eagerpool.benchmarks.servers.OpenLoop.Answer;
import io.eagerpool.benchmarks.servers.OpenLoop.Call;
import io.eagerpool.benchmarks.servers.ServerProcess.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Offers a back end of known capacity more than it can serve, and sees what the clients get. */
public final class OverloadSuite {
  private static final double CAPACITY =
      AppServlet.BACK_END_SLOTS * 1000.0 / AppServlet.BACK_END_MILLIS;

  /** Each overload lasts this long, and its first seconds, while a queue builds, do not count. */
  private static final int SECONDS = 5;

  private static final int SETTLING_SECONDS = 2;
  private static final int RECOVERY_SECONDS = 2;

  private final ServerProcess server;
  private final OpenLoop clients;
  private final Table table;
  private final Setup setup;

  private OverloadSuite(ServerProcess server, OpenLoop clients, Table table, Setup setup) {
    this.server = server;
    this.clients = clients;
    this.table = table;
    this.setup = setup;
  }

  /** Returns a table for each server. */
  public static String run(Plan plan) throws Exception {
    var tables = new StringBuilder();
    for (Kind kind : Kind.values()) {
      var table = new Table(kind.toString());
      Setup ownGuard = kind == Kind.TOMCAT ? Setup.BOUNDED : Setup.QOS;
      plan.interleave(
          List.of(kind),
          List.of(Setup.SHEDDING, Setup.SMALL_STOCK, ownGuard, Setup.GRADIENT),
          (unused, setup) -> {
            try (var server = new ServerProcess(kind, setup);
                var clients = new OpenLoop()) {
              new OverloadSuite(server, clients, table, setup).measure();
            }
          });
      tables.append(table);
    }
    return tables.toString();
  }

  private void measure() throws IOException {
    clients.run(evenly(0.5 * CAPACITY, 0, 2, "/back-end"));
    randomArrivals();
    twiceCapacityAndBack();
    clearBacklog();
    acceptedWork();
    clearBacklog();
    reportOverload("5×", clients.run(evenly(5 * CAPACITY, 0, SECONDS, "/back-end")));
  }

  private void randomArrivals() {
    var random = new Random(1);
    List<Call> calls = new ArrayList<>();
    for (double at = 0; at < SECONDS; at += random.nextExponential() / (0.8 * CAPACITY)) {
      calls.add(new Call(at, server.url("http", "/back-end")));
    }
    List<Answer> answers = clients.run(calls);
    report("0.8×, random: requests not served", count(answers, answer -> answer.status() != 200));
  }

  private void twiceCapacityAndBack() {
    List<Call> calls = new ArrayList<>(evenly(2 * CAPACITY, 0, SECONDS, "/back-end"));
    calls.addAll(evenly(CAPACITY / 2, SECONDS, RECOVERY_SECONDS, "/back-end"));
    List<Answer> answers = clients.run(calls);
    reportOverload("2×", answers);
    double lastBad =
        answers.stream()
            .filter(a -> a.status() != 200 || a.millis() > 1.5 * AppServlet.BACK_END_MILLIS)
            .mapToDouble(a -> a.call().second() + (a.status() == 503 ? a.millis() / 1e3 : 0))
            .max()
            .orElse(0);
    report("Back to 0.5×: last 503 or slow request, s of 2", Math.max(0, lastBad - SECONDS));
  }

  private void acceptedWork() {
    CompletableFuture<Sample> echoes = EchoClient.start(server.url("ws", "/echo"), SECONDS);
    List<Call> calls = new ArrayList<>(evenly(2 * CAPACITY, 0, SECONDS, "/back-end"));
    calls.addAll(evenly(97, 0, SECONDS, "/async"));
    calls.sort(comparingDouble(Call::second));
    var resumes = new Sample();
    clients.run(calls).stream()
        .filter(answer -> answer.status() == 200 && answer.call().url().endsWith("/async"))
        .forEach(answer -> resumes.add(Long.parseLong(answer.body()) / 1e6));
    report("2×, mixed: async resume, p99 ms", resumes.percentile(99));
    report("2×, mixed: WebSocket echo, p99 ms", echoes.join().percentile(99));
  }

  private void reportOverload(String load, List<Answer> all) {
    List<Answer> answers =
        all.stream()
            .filter(a -> a.call().second() >= SETTLING_SECONDS && a.call().second() < SECONDS)
            .toList();
    var served = new Sample();
    answers.stream().filter(a -> a.status() == 200).forEach(a -> served.add(a.millis()));
    // By when they finished, since a queue that drains after the load would add to the capacity.
    double finished =
        count(
            all,
            answer -> {
              double end = answer.call().second() + answer.millis() / 1e3;
              return answer.status() == 200 && end >= SETTLING_SECONDS && end < SECONDS;
            });
    report(
        load + ": served in time, % of capacity",
        100 * finished / (CAPACITY * (SECONDS - SETTLING_SECONDS)));
    report(load + ": median of those, ms", served.median());
    report(
        load + ": no answer in time, % of clients",
        100 * count(answers, a -> a.status() != 200 && a.status() != 503) / answers.size());
  }

  private void clearBacklog() throws IOException {
    server.control(true);
    clients.run(evenly(10, 0, 1, "/back-end"));
    server.control(false);
  }

  private List<Call> evenly(double perSecond, int fromSecond, int seconds, String path) {
    String url = server.url("http", path);
    return IntStream.range(0, (int) (perSecond * seconds))
        .mapToObj(i -> new Call(fromSecond + i / perSecond, url))
        .toList();
  }

  private static double count(List<Answer> answers, Predicate<Answer> which) {
    return (double) answers.stream().filter(which).count();
  }

  private void report(String figure, double value) {
    table.add(figure, setup, value);
  }
}
