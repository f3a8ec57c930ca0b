package io.eagerpool.fleet;

import io.eagerpool.fleet.etcd.EtcdOptions;
import io.eagerpool.fleet.layout.Keys;
import io.eagerpool.options.OptionReader;
import io.eagerpool.settings.Durations;
import io.eagerpool.settings.Names;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node's options, parsed from text and checked as a whole. */
final class NodeOptions {
  private static final String NODE = "node";
  private static final String ADVERTISE = "advertise";
  private static final String START_WAIT = "startWait";
  private static final String LEASE_TIME = "leaseTime";

  static final List<String> NAMES =
      Stream.of(EtcdOptions.NAMES, Keys.OPTIONS, List.of(NODE, ADVERTISE, START_WAIT, LEASE_TIME))
          .flatMap(List::stream)
          .toList();

  final EtcdOptions etcd;
  final Keys keys;
  final String node;
  final @Nullable String advertise;
  final Duration startWait;
  final Duration leaseTime;

  NodeOptions(Map<String, String> typed, Path base) {
    var given = new OptionReader(typed, NAMES);
    etcd = new EtcdOptions(given, base);
    keys = Keys.read(given);
    String named = given.optional(NODE, Keys::name);
    advertise = given.optional(ADVERTISE, NodeOptions::jolokiaUrl);
    startWait =
        given.or(
            START_WAIT,
            Duration.ofSeconds(3),
            text ->
                text.matches("0+\\h*(m?s)?") ? Duration.ZERO : within(START_WAIT, text, 0, 300));
    leaseTime =
        given.or(LEASE_TIME, Duration.ofSeconds(30), text -> within(LEASE_TIME, text, 3, 3600));
    given.finish();
    node = named == null ? hostName() : named;
  }

  /** The JVM's name is pid@host, and unlike a look-up of the host it cannot fail. */
  private static String hostName() {
    String jvm = ManagementFactory.getRuntimeMXBean().getName();
    return jvm.substring(jvm.indexOf('@') + 1).replaceAll("[^\\w.:-]", "_");
  }

  private static String jolokiaUrl(String text) {
    if (!text.matches("(?i)https?://([\\w.-]+|\\[[0-9a-f:.]+])(:\\d{1,5})?(/[\\w./~%-]*)?")) {
      // Not quoted, since it may hold a login.
      throw new IllegalArgumentException(
          "must be a URL such as https://web-1.example.com:7979, with no login and no query");
    }
    return text.replaceFirst("(/jolokia)?/?$", "") + "/jolokia/";
  }

  private static Duration within(String name, String text, long leastSeconds, long mostSeconds) {
    long millis = Durations.parse(name, text);
    if (millis < leastSeconds * 1000 || millis > mostSeconds * 1000) {
      throw new IllegalArgumentException(
          "%s must be from %ss to %ss".formatted(Names.quote(text), leastSeconds, mostSeconds));
    }
    return Duration.ofMillis(millis);
  }
}
