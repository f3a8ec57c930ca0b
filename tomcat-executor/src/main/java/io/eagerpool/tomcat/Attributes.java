package io.eagerpool.tomcat;

import io.eagerpool.ServerPool;
import io.eagerpool.settings.InvalidSettingsException;
import io.eagerpool.settings.Names;
import io.eagerpool.settings.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.juli.logging.Log;
import org.apache.juli.logging.LogFactory;

/**
 * Takes the attributes of an {@code <Executor>} to the pool. When a setter throws, Tomcat's parser
 * only warns and goes on with the default. So until the first start a bad attribute is kept, to
 * fail that start.
 */
final class Attributes {
  private static final Log LOG = LogFactory.getLog(EagerExecutor.class);
  private static final List<String> OBSOLETE = List.of("maxSpareThreads");

  private final ServerPool pool;
  private final Map<String, String> problems = new LinkedHashMap<>();
  private boolean accepted;

  Attributes(ServerPool pool) {
    this.pool = pool;
  }

  synchronized void set(String name, Object value) {
    if (Names.find(name, OBSOLETE).isPresent()) {
      LOG.warn(
          "maxSpareThreads has no effect, here or in Tomcat's own executor;"
              + " idle workers above minSpareThreads leave after maxIdleTime");
      return;
    }
    String setting = Names.find(name, Setting.byName().keySet()).orElse(name);
    try {
      pool.reconfigure(Collections.singletonMap(name, value));
      problems.remove(setting);
    } catch (InvalidSettingsException e) {
      if (accepted) {
        throw e;
      }
      problems.put(setting, String.valueOf(e.getMessage()));
    }
  }

  /** Throws if an attribute was bad. If none was, then from now on a bad one throws at once. */
  synchronized void accept() {
    if (!problems.isEmpty()) {
      List<String> all = new ArrayList<>(problems.values());
      all.addAll(pool.settings().conflicts());
      throw new InvalidSettingsException(all);
    }
    accepted = true;
  }
}
