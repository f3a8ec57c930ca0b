package io.eagerpool.it.harness;

import java.util.HashMap;
import java.util.Map;

/**
 * How to start a server.
 *
 * @param settings the pool's settings, as text
 * @param nio2 whether Tomcat's connectors use NIO2
 * @param executor the executor that a distribution's connectors name
 */
public record Setup(
    Container container, Map<String, String> settings, boolean nio2, String executor) {
  /** What the names of the workers start with, under {@link #standard}. */
  public static final String WORKERS = "worker-";

  public static Setup standard(Container container) {
    return bare(container).with("namePrefix", WORKERS);
  }

  /** A pool with no setting given. */
  public static Setup bare(Container container) {
    return new Setup(container, Map.of(), false, "http");
  }

  public Setup with(String setting, Object value) {
    var changed = new HashMap<>(settings);
    changed.put(setting, value.toString());
    return new Setup(container, Map.copyOf(changed), nio2, executor);
  }

  public Setup withNio2() {
    return new Setup(container, settings, true, executor);
  }

  public Setup withExecutor(String name) {
    return new Setup(container, settings, nio2, name);
  }

  @Override
  public String toString() {
    return container + (nio2 ? "-nio2" : "");
  }
}
