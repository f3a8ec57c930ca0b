package io.eagerpool.benchmarks.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eagerpool.benchmarks.pools.Peer;
import io.eagerpool.benchmarks.report.Plan;
import io.eagerpool.benchmarks.report.Table;
import io.eagerpool.benchmarks.report.Table.Better;
import io.eagerpool.benchmarks.servers.ServerProcess.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Closed-loop HTTP load from wrk, which leaves most of the machine to the server. */
public final class HttpSuites {
  private static final Pattern RATE = Pattern.compile("Requests/sec: +([\\d.]+)");
  private static final Pattern P99 = Pattern.compile("99% +([\\d.]+)(us|ms|s)");
  private static final List<Setup> STOCK = List.of(Setup.STOCK);

  private record Load(Kind kind, String servlet, int connections) {
    @Override
    public String toString() {
      return "%s, %s, %,d".formatted(kind, servlet, connections);
    }
  }

  private record Result(double perSecond, double p99Millis) {}

  private HttpSuites() {}

  /** Requests a second and p99. Each setup keeps one warm server, and they take turns. */
  public static String throughput(Plan plan) throws Exception {
    var rates = new Table("Servlet, connections; requests a second", Better.HIGHER, STOCK);
    var tails = new Table("Servlet, connections; p99 in ms", Better.LOWER, STOCK);
    List<Setup> setups = new ArrayList<>(List.of(Setup.EAGERPOOL, Setup.STOCK, Setup.INLINE));
    if (Peer.hasVirtualThreads()) {
      setups.add(2, Setup.VIRTUAL);
    }
    for (Kind kind : Kind.values()) {
      Map<Setup, ServerProcess> servers = new EnumMap<>(Setup.class);
      try {
        plan.interleave(
            loads(kind),
            setups,
            (load, setup) -> {
              if (setup == Setup.INLINE
                  && (kind != Kind.TOMCAT || !load.servlet.equals("trivial"))) {
                return;
              }
              ServerProcess server = servers.get(setup);
              if (server == null) {
                server = new ServerProcess(kind, setup);
                servers.put(setup, server);
                warmUp(server, kind);
              }
              Result result = wrk(server, load, 2);
              rates.add(load, setup, result.perSecond);
              tails.add(load, setup, result.p99Millis);
            });
      } finally {
        servers.values().forEach(ServerProcess::close);
      }
    }
    return rates
        + rates.summary("Tomcat, trivial")
        + "\n"
        + rates.summary("Jetty, trivial")
        + "\n"
        + tails;
  }

  /** The threads and memory of a fresh server under 256 busy connections. */
  public static String threads(Plan plan) throws Exception {
    var table = new Table("256 connections, trivial servlet", Better.LOWER, STOCK);
    plan.interleave(
        List.of(Kind.values()),
        List.of(Setup.EAGERPOOL, Setup.STOCK),
        (kind, setup) -> {
          try (var server = new ServerProcess(kind, setup)) {
            wrk(server, new Load(kind, "trivial", 8), 4);
            wrk(server, new Load(kind, "trivial", 256), 4);
            table.add(kind + ", pool threads", setup, server.control(false));
            table.add(kind + ", resident MB", setup, server.residentMegabytes());
          }
          try (var server = new ServerProcess(kind, setup)) {
            wrk(server, new Load(kind, "trivial", 256), 2);
            table.add(kind + ", pool threads with no warm-up", setup, server.control(false));
          }
        });
    return table.toString();
  }

  private static List<Load> loads(Kind kind) {
    List<Load> loads = new ArrayList<>();
    List.of(8, 64, 256, 1_000).forEach(count -> loads.add(new Load(kind, "trivial", count)));
    for (String servlet : List.of("cpu", "sleeping")) {
      List.of(8, 100, 1_000).forEach(count -> loads.add(new Load(kind, servlet, count)));
    }
    return loads;
  }

  /** The compiler shares the cores with the load, so it needs a while to finish. */
  private static void warmUp(ServerProcess server, Kind kind) throws IOException {
    wrk(server, new Load(kind, "cpu", 8), 1);
    wrk(server, new Load(kind, "sleeping", 1_000), 2);
    for (int connections : List.of(256, 2, 2, 8)) {
      wrk(server, new Load(kind, "trivial", connections), 2);
    }
  }

  private static Result wrk(ServerProcess server, Load load, int seconds) throws IOException {
    var wrk =
        new ProcessBuilder(
                "wrk",
                "--latency",
                "-t1",
                "-c" + load.connections,
                "-d" + seconds + "s",
                server.url("http", "/" + load.servlet))
            .redirectErrorStream(true)
            .start();
    String output = new String(wrk.getInputStream().readAllBytes(), UTF_8);
    Matcher rate = RATE.matcher(output);
    Matcher p99 = P99.matcher(output);
    if (!rate.find() || !p99.find() || output.contains("Non-2xx")) {
      throw new IOException("wrk did not get right answers:\n" + output);
    }
    double unit = p99.group(2).equals("us") ? 1e-3 : p99.group(2).equals("ms") ? 1 : 1e3;
    return new Result(Double.parseDouble(rate.group(1)), Double.parseDouble(p99.group(1)) * unit);
  }
}
