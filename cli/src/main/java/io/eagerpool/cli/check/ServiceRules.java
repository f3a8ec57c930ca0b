package io.eagerpool.cli.check;

import static io.eagerpool.cli.check.Finding.Level.ERROR;
import static io.eagerpool.cli.check.Finding.Level.NOTE;
import static io.eagerpool.cli.check.Finding.Level.WARNING;
import static io.eagerpool.settings.Names.quote;

import io.eagerpool.options.OptionReader;
import io.eagerpool.settings.Names;
import io.eagerpool.tomcat.ExecutorCheck;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The executors and connectors of one Service. Tomcat looks a connector's executor up as it reads
 * the connector, by its exact name, in the same Service; if it finds none it says nothing.
 */
final class ServiceRules {
  private static final String EXECUTOR = "executor";
  private static final Set<String> STOCK_CLASSES =
      Set.of("", "org.apache.catalina.core.StandardThreadExecutor");

  /** A connector's attributes for its internal pool, and their names on an executor. */
  private static final Map<String, String> SIZING =
      Map.of(
          "maxThreads", "maxThreads",
          "minSpareThreads", "minSpareThreads",
          "maxQueueSize", "maxQueueSize",
          "threadPriority", "threadPriority",
          "threadsMaxIdleTime", "maxIdleTime");

  private static final Set<String> ALSO_INTERNAL =
      Set.of("useVirtualThreads", "executorTerminationTimeoutMillis");

  private final Review review;
  private final AttributeRules rules;
  private final Element server;
  private final List<Element> connectors;
  private final Set<String> poolNames;
  private final Map<String, Executor> executors = new LinkedHashMap<>();

  /** The names of the executors that are suggested, by their attributes. */
  private final Map<String, String> suggested = new HashMap<>();

  /** {@code ours} also holds for a stock executor that the edits would make an EagerExecutor. */
  private record Executor(Element element, String name, boolean ours, boolean limitsQueue) {
    String written() {
      return element.get("name").isPresent() ? element.written("name") : '"' + name + '"';
    }
  }

  /** Reads the executors, and adds their names to those of the whole file. */
  ServiceRules(
      Review review, AttributeRules rules, Element server, Element service, Set<String> poolNames) {
    this.review = review;
    this.rules = rules;
    this.server = server;
    this.poolNames = poolNames;
    connectors = service.children("Connector");
    service.children("Executor").forEach(element -> declare(read(element)));
  }

  private Executor read(Element element) {
    if (ServerRules.means(element, ServerRules.EXECUTOR)) {
      ExecutorCheck check = rules.executor(element);
      return new Executor(element, check.name(), true, check.settings().limitsQueue());
    }
    String name = element.get("name").orElse("");
    if (!STOCK_CLASSES.contains(element.className()) || !isNamed(name)) {
      return new Executor(element, name, false, false);
    }
    review.add(element.line(), NOTE, "executor " + quote(name) + " is Tomcat's own");
    review.suggest(element.set(Element.CLASS_NAME, '"' + ServerRules.EXECUTOR + '"'));
    ExecutorCheck check = rules.futureExecutor(element, element.properties());
    return new Executor(element, name, true, check.settings().limitsQueue());
  }

  private void declare(Executor executor) {
    int line = executor.element.line();
    Executor first = executors.putIfAbsent(executor.name, executor);
    if (first != null) {
      review.add(
          line,
          ERROR,
          "no connector can use this executor, as the one in line %s has the same name"
              .formatted(first.element.line()));
    } else if (!poolNames.add(executor.name) && executor.ours) {
      review.add(
          line,
          WARNING,
          "another Service has an executor %s too; a second pool of one name gets a number"
              .formatted(quote(executor.name)));
    }
  }

  void examine() {
    for (Element connector : connectors) {
      connector
          .get(EXECUTOR)
          .ifPresentOrElse(name -> examineNaming(connector, name), () -> examineOwnPool(connector));
    }
    boolean unsure =
        review.isPartial()
            || connectors.stream()
                .anyMatch(each -> OptionReader.isUnresolved(each.get(EXECUTOR).orElse("")));
    for (Executor executor : ours()) {
      if (!isNamed(executor.name) && !unsure) {
        review.add(
            executor.element.line(), ERROR, "no connector uses executor " + quote(executor.name));
      }
    }
  }

  private void examineNaming(Element connector, String name) {
    int line = connector.line(EXECUTOR);
    Executor executor = executors.get(name);
    if (executor == null) {
      examineUnknown(connector, name);
    } else if (connector.isBefore(executor.element)) {
      review.add(
          line,
          ERROR,
          ("this connector would silently use an internal pool, as executor %s comes after it;"
                  + " move the <Executor> from line %s to above line %s")
              .formatted(quote(name), executor.element.line(), connector.line()));
    } else if (executor.ours) {
      examineUser(connector, executor);
    } else {
      review.add(line, NOTE, "this connector uses " + quote(name) + ", which is not an EagerPool");
    }
  }

  private void examineUnknown(Element connector, String name) {
    int line = connector.line(EXECUTOR);
    if (OptionReader.isUnresolved(name)
        || executors.keySet().stream().anyMatch(OptionReader::isUnresolved)) {
      review.add(
          line, NOTE, "the executor's name is not checked, as a ${...} is unknown; -D sets it");
      return;
    }
    boolean elsewhere =
        server.children("Service").stream()
            .flatMap(service -> service.children("Executor").stream())
            .anyMatch(other -> other.get("name").filter(name::equals).isPresent());
    String why;
    if (elsewhere) {
      why = "executor " + quote(name) + " belongs to another Service";
    } else if (executors.isEmpty()) {
      why = "its Service has no executor " + quote(name);
    } else {
      why = Names.unknown(EXECUTOR, name, executors.keySet());
    }
    review.add(
        line,
        review.isPartial() ? WARNING : ERROR,
        "this connector would silently use an internal pool: " + why);
    if (!review.isPartial()) {
      adopt(connector);
    }
  }

  private void examineUser(Element connector, Executor executor) {
    for (String attribute : internalAttributes(connector)) {
      review.add(
          connector.line(attribute),
          WARNING,
          attribute
              + " has no effect on a connector with an executor"
              + (SIZING.containsKey(attribute)
                  ? "; set " + SIZING.get(attribute) + " on the <Executor>"
                  : ""));
      review.suggest(connector.remove(attribute));
    }
    if (executor.limitsQueue && connector.get("protocol").orElse("").contains("Nio2")) {
      review.add(
          connector.line("protocol"),
          WARNING,
          "maxQueueSize and maxQueueTime do not apply to an NIO2 connector; they need NIO");
    }
  }

  private void examineOwnPool(Element connector) {
    if (connector.get("useVirtualThreads").filter(Boolean::parseBoolean).isPresent()) {
      review.add(connector.line(), NOTE, "this connector runs on virtual threads, with no pool");
      return;
    }
    if (ours().isEmpty()) {
      review.add(connector.line(), NOTE, "this connector runs on Tomcat's internal pool");
      adopt(connector);
      return;
    }
    review.add(
        connector.line(),
        WARNING,
        "this connector names no executor, so it has an internal pool, which suits only a probe");
    // One that is sized apart, beside an executor in use, is likely meant to be apart.
    if (internalAttributes(connector).isEmpty()
        || ours().stream().noneMatch(e -> isNamed(e.name))) {
      adopt(connector);
    }
  }

  /** Suggests an executor for a connector: the Service's own if it has one, or else a new one. */
  private void adopt(Element connector) {
    List<Executor> ours = ours();
    if (ours.isEmpty()) {
      review.suggest(connector.set(EXECUTOR, '"' + suggestExecutor(connector) + '"'));
    } else if (ours.size() == 1 && ours.get(0).element.isBefore(connector)) {
      review.suggest(connector.set(EXECUTOR, ours.get(0).written()));
    } else {
      return;
    }
    internalAttributes(connector).forEach(attribute -> review.suggest(connector.remove(attribute)));
  }

  /** The connector's sizes move to the executor. Connectors of the same sizes share one. */
  private String suggestExecutor(Element connector) {
    Map<String, String> values = new LinkedHashMap<>();
    var written = new StringBuilder();
    for (String attribute : internalAttributes(connector)) {
      String setting = SIZING.get(attribute);
      if (setting != null) {
        values.put(setting, connector.get(attribute).orElseThrow());
        written.append(" ").append(setting).append("=").append(connector.written(attribute));
      }
    }
    String name = suggested.get(written.toString());
    if (name != null) {
      review.add(
          connector.line(),
          NOTE,
          "it would share %s with another connector; raise maxThreads if both are busy"
              .formatted(quote(name)));
      return name;
    }
    rules.futureExecutor(connector, values);
    name = "http";
    for (int number = 2; !poolNames.add(name); number++) {
      name = "http" + number;
    }
    suggested.put(written.toString(), name);
    review.suggest(
        connector.addAbove(
            "<Executor name=\"%s\" className=\"%s\"%s/>"
                .formatted(name, ServerRules.EXECUTOR, written)));
    return name;
  }

  private static List<String> internalAttributes(Element connector) {
    List<String> names = new ArrayList<>(connector.properties().keySet());
    names.removeIf(name -> !SIZING.containsKey(name) && !ALSO_INTERNAL.contains(name));
    return names;
  }

  private List<Executor> ours() {
    return executors.values().stream().filter(Executor::ours).toList();
  }

  private boolean isNamed(String executor) {
    return connectors.stream()
        .anyMatch(each -> each.get(EXECUTOR).filter(executor::equals).isPresent());
  }
}
