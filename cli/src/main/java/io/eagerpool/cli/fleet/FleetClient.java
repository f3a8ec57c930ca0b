package io.eagerpool.cli.fleet;

import static io.eagerpool.cli.fleet.FleetFailure.unchecked;
import static java.util.stream.Collectors.groupingBy;

import io.eagerpool.cli.nodes.Node;
import io.eagerpool.cli.nodes.NodeSource;
import io.eagerpool.cli.nodes.Survey;
import io.eagerpool.cli.nodes.Transport;
import io.eagerpool.cli.text.Formats;
import io.eagerpool.cli.text.UsageException;
import io.eagerpool.fleet.admin.Difference;
import io.eagerpool.fleet.admin.FleetAdmin;
import io.eagerpool.fleet.admin.Member;
import io.eagerpool.fleet.admin.Overview;
import io.eagerpool.fleet.etcd.EtcdException;
import io.eagerpool.fleet.layout.Keys;
import io.eagerpool.settings.InvalidSettingsException;
import io.eagerpool.settings.Names;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run's connection to a fleet, narrowed to the nodes and pools that the user named. */
public final class FleetClient implements NodeSource {
  private static final String VARIABLES = "EAGERPOOL_ETCD_";
  private static final Duration FRESH = Duration.ofSeconds(5);
  private static final Duration GLANCE = Duration.ofSeconds(1);
  private static final URI NO_ADDRESS = URI.create("");

  final FleetAdmin admin;
  final List<String> nodeNames;
  final List<String> poolNames;
  private @Nullable Overview latest;
  private Map<Node, String> obstacles = Map.of();
  private long readAt;

  /** Takes etcd's address, login and TLS files from variables such as EAGERPOOL_ETCD_CA_FILE. */
  public FleetClient(
      String application,
      @Nullable String endpoints,
      Function<String, Optional<String>> variables,
      List<String> nodeNames,
      List<String> poolNames) {
    Map<String, String> options = new HashMap<>();
    for (String name : FleetAdmin.OPTIONS) {
      variables
          .apply(VARIABLES + Names.spell(name, '_').toUpperCase(Locale.ROOT))
          .ifPresent(text -> options.put(name, text));
    }
    options.put("application", application);
    if (endpoints != null) {
      options.put("endpoints", endpoints);
    } else if (!options.containsKey("endpoints")) {
      throw new UsageException("--fleet needs --etcd, or " + VARIABLES + "ENDPOINTS");
    }
    try {
      this.nodeNames = nodeNames.stream().map(Keys::name).distinct().toList();
      admin = new FleetAdmin(options);
    } catch (InvalidSettingsException e) {
      throw new UsageException("--fleet, --etcd or " + VARIABLES + "*: " + e.getMessage());
    } catch (IllegalArgumentException e) { // not quoted, as an address may hold a login
      throw new UsageException("with --fleet, --node takes names as 'eagerpool fleet' lists them");
    }
    this.poolNames = poolNames.stream().distinct().toList();
  }

  @Override
  public List<Node> nodes() {
    return members().stream().map(FleetClient::node).toList();
  }

  @Override
  public synchronized Map<Node, String> obstacles() {
    return obstacles;
  }

  /** Finds the pools, and names the nodes that cannot even be tried. */
  public Survey survey(Transport transport) {
    List<Member> members = members();
    Map<Node, String> barred = obstacles();
    List<Node> all = members.stream().map(FleetClient::node).toList();
    Survey found =
        Survey.find(
            transport, all.stream().filter(node -> !barred.containsKey(node)).toList(), poolNames);
    List<Survey.Failure> failures = new ArrayList<>(found.failures());
    for (Node node : all) {
      String obstacle = barred.get(node);
      if (obstacle != null) {
        failures.add(new Survey.Failure(node, obstacle));
      }
    }
    nodeNames.stream()
        .filter(name -> members.stream().noneMatch(member -> member.name().equals(name)))
        .forEach(name -> failures.add(absent(name, "no such node is running in the fleet")));
    if (members.isEmpty() && nodeNames.isEmpty()) {
      String which = poolNames.isEmpty() ? "" : " with a pool " + String.join(" or ", poolNames);
      failures.add(absent(admin.keys().root(), "no node is registered" + which));
    }
    return new Survey(found.answers(), failures);
  }

  /** Returns the nodes that are meant, in the order of their names. */
  List<Member> members() {
    return overview().members().stream()
        .filter(member -> meansNode(member.name()))
        .filter(
            member ->
                poolNames.isEmpty()
                    || poolNames.stream().anyMatch(member.registration().pools()::containsKey))
        .toList();
  }

  boolean meansNode(String name) {
    return nodeNames.isEmpty() || nodeNames.contains(name);
  }

  boolean meansPool(String name) {
    return poolNames.isEmpty() || poolNames.contains(name);
  }

  boolean means(Difference difference) {
    String node = difference.node();
    return meansPool(difference.pool()) && (node == null ? nodeNames.isEmpty() : meansNode(node));
  }

  /** A live view goes on with the nodes that it knows while etcd is away. */
  synchronized Overview overview() {
    if (latest == null) {
      latest = unchecked(admin::overview);
    } else if (System.nanoTime() - readAt < FRESH.toNanos()) {
      return latest;
    } else {
      try {
        latest = admin.glance(GLANCE);
      } catch (EtcdException ignored) {
        // The next look asks another member.
      }
    }
    obstacles = obstaclesIn(latest);
    readAt = System.nanoTime();
    return latest;
  }

  static Node node(Member member) {
    String bridge = member.registration().bridge();
    try {
      return new Node(
          member.label(), bridge == null ? NO_ADDRESS : Node.parse(bridge, false).url());
    } catch (UsageException e) {
      return new Node(member.label(), NO_ADDRESS);
    }
  }

  /** An address that several nodes list leads to one of them at most, and nothing says which. */
  private static Map<Node, String> obstaclesIn(Overview overview) {
    Map<Node, String> found = new HashMap<>();
    var byAddress =
        overview.members().stream().map(FleetClient::node).collect(groupingBy(Node::url));
    byAddress.forEach(
        (url, nodes) -> {
          if (url.equals(NO_ADDRESS)) {
            nodes.forEach(node -> found.put(node, "it lists no usable bridge"));
          } else if (nodes.size() > 1) {
            String clash =
                "%s all list %s; unless the others have just died, give each the option advertise"
                    .formatted(Formats.some(nodes), url);
            nodes.forEach(node -> found.put(node, clash));
          }
        });
    return found;
  }

  private static Survey.Failure absent(String name, String reason) {
    return new Survey.Failure(new Node(name, NO_ADDRESS), reason);
  }
}
