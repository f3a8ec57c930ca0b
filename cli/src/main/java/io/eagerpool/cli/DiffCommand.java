package io.eagerpool.cli;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.eagerpool.cli.nodes.Node;
import io.eagerpool.cli.nodes.Pool;
import io.eagerpool.cli.nodes.Survey;
import io.eagerpool.cli.text.Exit;
import io.eagerpool.cli.text.Formats;
import io.eagerpool.cli.text.Json;
import io.eagerpool.cli.text.Table;
import io.eagerpool.diagnosis.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "diff", description = "Show the settings in which the nodes differ.")
final class DiffCommand extends Subcommand {
  @Mixin private Targets targets = new Targets();

  @Parameters(
      paramLabel = "SETTING",
      completionCandidates = SettingNames.class,
      description = "The settings to compare. Default: all.")
  private List<String> names = new ArrayList<>();

  /** The nodes that have one value. It is absent on those that lack the setting or the pool. */
  private record Camp(Json value, List<String> nodes) {}

  /** A setting with several values, the most common first. */
  private record Split(String pool, String setting, List<Camp> camps) {}

  @Override
  Exit run() {
    Survey survey = SettingNames.describe(targets.find(context()), names);
    List<Node> nodes = survey.pools().stream().map(Pool::node).distinct().toList();
    List<Split> splits = new ArrayList<>();
    counterparts(survey.pools(), nodes).forEach(pools -> compare(pools, nodes, survey, splits));
    if (json) {
      var differences = splits.stream().map(DiffCommand::asJson).toList();
      terminal()
          .printJson(Json.object("differences", differences, "failures", survey.failuresAsJson()));
    } else {
      print(splits, nodes.size());
      survey.tellFailures(terminal());
    }
    return survey.exit() == Exit.OK && !splits.isEmpty() ? Exit.NO : survey.exit();
  }

  /** Pools are compared by name, unless each node has only one. */
  private static List<List<Pool>> counterparts(List<Pool> pools, List<Node> nodes) {
    return pools.size() == nodes.size()
        ? List.of(pools)
        : List.copyOf(
            pools.stream().collect(groupingBy(Pool::name, LinkedHashMap::new, toList())).values());
  }

  private static void compare(
      List<Pool> pools, List<Node> nodes, Survey survey, List<Split> splits) {
    String label = Formats.some(pools.stream().map(Pool::name).distinct().toList());
    List<Node> having = pools.stream().map(Pool::node).toList();
    Map<String, Map<Node, Json>> values = new LinkedHashMap<>();
    for (Pool pool : pools) {
      values
          .computeIfAbsent("name", unused -> new LinkedHashMap<>())
          .put(pool.node(), new Json(label));
      for (Json setting : survey.answers().getOrDefault(pool, new Json(null)).items()) {
        values
            .computeIfAbsent(setting.get("name").text(), unused -> new LinkedHashMap<>())
            .put(pool.node(), setting.get("value"));
      }
    }
    values.forEach(
        (setting, byNode) -> {
          // A node without the pool shows once, under the pool's name.
          List<Camp> camps = camps(setting.equals("name") ? nodes : having, byNode);
          if (camps.size() > 1) {
            splits.add(new Split(label, setting, camps));
          }
        });
  }

  private static List<Camp> camps(List<Node> nodes, Map<Node, Json> values) {
    Map<Json, Camp> camps = new LinkedHashMap<>();
    for (Node node : nodes) {
      Json value = values.getOrDefault(node, new Json(null));
      camps
          .computeIfAbsent(value, unused -> new Camp(value, new ArrayList<>()))
          .nodes()
          .add(node.name());
    }
    return camps.values().stream().sorted(comparingInt(camp -> -camp.nodes().size())).toList();
  }

  private void print(List<Split> splits, int nodes) {
    var table = new Table("POOL", "SETTING", "VALUE", "COUNT", "NODES");
    for (Split split : splits) {
      for (Camp camp : split.camps()) {
        boolean mostCommon = camp.equals(split.camps().get(0));
        table.add(
            split.pool(),
            split.setting(),
            camp.value().isPresent() ? Formats.setting(split.setting(), camp.value()) : "(absent)",
            camp.nodes().size(),
            mostCommon ? Formats.some(camp.nodes()) : String.join(", ", camp.nodes()));
      }
    }
    terminal().print(table);
    if (splits.isEmpty() && nodes > 0) {
      terminal().print("No differences among " + Words.count(nodes, "node") + ".");
    }
  }

  private static Object asJson(Split split) {
    var values =
        split.camps().stream()
            .map(camp -> Json.object("value", camp.value().value(), "nodes", camp.nodes()));
    return Json.object("pool", split.pool(), "setting", split.setting(), "values", values.toList());
  }
}
