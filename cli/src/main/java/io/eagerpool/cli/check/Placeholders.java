package io.eagerpool.cli.check;

import io.eagerpool.cli.text.Inputs;
import io.eagerpool.cli.text.UsageException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.apache.commons.text.StringSubstitutor;

/**
 * Fills in {@code ${name}} and {@code ${name:-default}}, and like Tomcat leaves what is unknown.
 */
final class Placeholders {

  private final Properties values = new Properties();
  private final StringSubstitutor substitutor;

  /** As in Tomcat, catalina.properties overrides a system property. */
  Placeholders(Path serverXml, Map<String, String> given) {
    Path conf = serverXml.toAbsolutePath().resolveSibling("");
    values.setProperty("catalina.base", conf.resolve("..").normalize().toString());
    given.forEach(values::setProperty);
    Path file = conf.resolve("catalina.properties");
    if (Files.isRegularFile(file)) {
      try {
        values.load(new ByteArrayInputStream(Inputs.read(file)));
      } catch (IOException | IllegalArgumentException e) {
        throw new UsageException("cannot read " + file + ": " + e.getMessage());
      }
    }
    // Tomcat has no escape character, and XML cannot hold this one.
    substitutor = new StringSubstitutor(values::getProperty).setEscapeChar('\0');
  }

  Path base() {
    return Path.of(values.getProperty("catalina.base"));
  }

  String resolve(String text) {
    try {
      return substitutor.replace(text);
    } catch (IllegalStateException circular) {
      return text;
    }
  }
}
