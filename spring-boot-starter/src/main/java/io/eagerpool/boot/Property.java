package io.eagerpool.boot;

import io.eagerpool.settings.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName.Form;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.core.env.Environment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/**
 * One {@code eagerpool.*} property, as one source gives it.
 *
 * @param path the parts of its name after {@code eagerpool}
 */
record Property(
    List<String> path, ConfigurationProperty given, ConfigurationPropertySource source) {
  static final String PREFIX = "eagerpool";

  private static final ConfigurationPropertyName ROOT = ConfigurationPropertyName.of(PREFIX);

  /**
   * Returns them all, those that win first.
   *
   * @param known names to ask for, since not every source can list its own
   */
  static List<Property> allIn(Environment environment, Collection<String> known) {
    List<Property> all = new ArrayList<>();
    for (ConfigurationPropertySource source : ConfigurationPropertySources.get(environment)) {
      Set<ConfigurationPropertyName> names = new LinkedHashSet<>();
      if (source instanceof IterableConfigurationPropertySource listed) {
        listed.stream().filter(ROOT::isAncestorOf).forEach(names::add);
      }
      known.stream().map(ConfigurationPropertyName::of).forEach(names::add);
      for (ConfigurationPropertyName name : names) {
        ConfigurationProperty given = source.getConfigurationProperty(name);
        if (given != null) {
          all.add(new Property(pathOf(name), given, source));
        }
      }
    }
    return all;
  }

  private static List<String> pathOf(ConfigurationPropertyName name) {
    return IntStream.range(1, name.getNumberOfElements())
        .mapToObj(index -> name.getElement(index, Form.ORIGINAL))
        .toList();
  }

  /** Spells a setting's name as Boot's properties are spelt. */
  static String kebab(String camel) {
    return Names.spell(camel, '-');
  }

  /** Tells whether this is an environment variable, in whose name "_" is a dot or a dash. */
  boolean isVariable() {
    return source.getUnderlyingSource() instanceof SystemEnvironmentPropertySource;
  }

  String text() {
    return given.getValue().toString();
  }

  /** Names the property and where it was set, and never its value, which may be a secret. */
  @Override
  public String toString() {
    String name = PREFIX + "." + String.join(".", path);
    String named = given.getOrigin() == null ? name : name + " (" + given.getOrigin() + ")";
    return named.replaceAll("\\p{Cc}", "?");
  }
}
