package io.eagerpool.fleet.layout;

import static io.eagerpool.settings.Names.quote;

import io.eagerpool.options.OptionReader;
import java.util.List;

/**
 * One application's keys. All that nodes obey lies under {@link #settings}, so that one watch
 * brings a transaction's writes together.
 *
 * @param root the prefix of them all, such as {@code /eagerpool/shop/}
 */
public record Keys(String root) {
  /** The version of the layout and of the values. */
  public static final String FORMAT = "1";

  /** The most characters in the name of an application or a node, as in a host's. */
  public static final int LONGEST_NAME = 253;

  private static final String APPLICATION = "application";
  private static final String PREFIX = "prefix";

  /** The options that {@link #read} reads. */
  public static final List<String> OPTIONS = List.of(APPLICATION, PREFIX);

  /** Leaves its problems with the reader. */
  public static Keys read(OptionReader given) {
    given.require(given.has(APPLICATION), "application is missing: name the fleet");
    String prefix = given.or(PREFIX, "/eagerpool/", text -> text.endsWith("/") ? text : text + "/");
    return new Keys(prefix + given.or(APPLICATION, "", Keys::name) + "/");
  }

  /** Returns the name of an application or a node, if it can be part of a key. */
  public static String name(String text) {
    if (text.length() > LONGEST_NAME || !text.matches("[A-Za-z0-9._:-]+")) {
      throw new IllegalArgumentException(
          quote(text) + " must be 1 to 253 letters, digits, dots, colons, hyphens or underscores");
    }
    return text;
  }

  /** The prefix that nodes watch. */
  public String settings() {
    return root + "settings/";
  }

  /** Holds {@link #FORMAT}, which is also what its absence means. */
  public String format() {
    return settings() + "format";
  }

  /** Before a pool's name: its settings on every node. */
  public String pools() {
    return settings() + "pools/";
  }

  /** Before a pool's name: the settings that some nodes are trying. */
  public String rollouts() {
    return settings() + "rollouts/";
  }

  /** The prefix of every node's overrides. */
  public String overrides() {
    return settings() + "nodes/";
  }

  /** Before a pool's name: one node's overrides. */
  public String overrides(String node) {
    return overrides() + node + "/";
  }

  /** The prefix of every registration. */
  public String registrations() {
    return root + "nodes/";
  }

  /** Before a random word: the registration of each running node of this name. */
  public String registrations(String node) {
    return registrations() + node + "/";
  }

  /** The prefix of the past changes. */
  public String history() {
    return root + "history/";
  }
}
