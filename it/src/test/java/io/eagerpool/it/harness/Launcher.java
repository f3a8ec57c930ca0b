package io.eagerpool.it.harness;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Lays out a server's folder, with the built -all jar in lib/, and starts the server's JVM. */
public final class Launcher {
  private static final List<String> JVM_OPTIONS =
      List.of(
          "-Xmx256m",
          "-XX:+UseSerialGC",
          "-XX:TieredStopAtLevel=1",
          // So that one collection tells a cache from a leak.
          "-XX:SoftRefLRUPolicyMSPerMB=0",
          // Or a collection leaves some garbage in place, which counts as heap in use.
          "-XX:MarkSweepDeadRatio=0",
          "-Duser.language=en",
          "-Djava.rmi.server.hostname=" + Ports.HOST);

  /** What catalina.sh grants, for Tomcat's own leak checks. */
  private static final List<String> TOMCAT_OPENS =
      List.of(
          "--add-opens=java.base/java.lang=ALL-UNNAMED",
          "--add-opens=java.base/java.io=ALL-UNNAMED",
          "--add-opens=java.rmi/sun.rmi.transport=ALL-UNNAMED");

  private Launcher() {}

  /** Starts the test server with the test application at /app. */
  static Child start(Setup setup, Map<String, Object> properties) throws IOException {
    Container container = setup.container();
    Path base = newBase(container);
    Path webInf = base.resolve("webapps/app/WEB-INF");
    Build.copyClasses("host", container.namespace(), base.resolve("lib"));
    Build.copyClasses("app", container.namespace(), webInf.resolve("classes"));
    Files.copy(Build.TEST_CLASSES.resolve("web.xml"), webInf.resolve("web.xml"));

    if (container.isDistribution()) {
      String attributes =
          setup.settings().entrySet().stream()
              .map(setting -> " %s=\"%s\"".formatted(setting.getKey(), setting.getValue()))
              .collect(joining());
      String serverXml =
          Files.readString(Build.TEST_CLASSES.resolve("server.xml"))
              .replace("EagerExecutor\"", "EagerExecutor\"" + attributes);
      return wrapped(setup, catalinaSh(container, base, serverXml, properties), base);
    }
    var arguments = new ArrayList<>(asOptions(properties));
    setup.settings().forEach((name, value) -> arguments.add("-Dsetting." + name + "=" + value));
    if (container.isTomcat()) {
      arguments.addAll(TOMCAT_OPENS);
    }
    arguments.add("-cp");
    arguments.add(String.join(File.pathSeparator, "lib", "lib/*", container.home() + "/*"));
    arguments.add("io.eagerpool.it.host." + (container.isTomcat() ? "TomcatMain" : "JettyMain"));
    return wrapped(setup, java(arguments), base);
  }

  private static Child wrapped(Setup setup, ProcessBuilder command, Path base) throws IOException {
    command.command().addAll(0, setup.wrapper());
    return new Child(command, base);
  }

  /** A folder for one run of a server, with the -all jar in lib/. */
  public static Path newBase(Container container) throws IOException {
    Path base = Build.newFolder(container.toString());
    for (String folder : List.of("conf", "lib", "logs", "temp", "webapps")) {
      Files.createDirectory(base.resolve(folder));
    }
    Files.copy(container.allJar(), base.resolve("lib/eagerpool-all.jar"));
    return base;
  }

  /** Starts a Tomcat distribution as an operator does, with its own script. */
  public static Child catalina(
      Container container, Path base, String serverXml, Map<String, Object> properties)
      throws IOException {
    return new Child(catalinaSh(container, base, serverXml, properties), base);
  }

  private static ProcessBuilder catalinaSh(
      Container container, Path base, String serverXml, Map<String, Object> properties)
      throws IOException {
    Files.writeString(base.resolve("conf/server.xml"), serverXml);
    Files.copy(
        container.home().resolve("conf/catalina.properties"),
        base.resolve("conf/catalina.properties"));
    var options = new ArrayList<>(JVM_OPTIONS);
    options.addAll(asOptions(properties));
    var command = new ProcessBuilder("sh", container.home() + "/bin/catalina.sh", "run");
    command.environment().put("CATALINA_HOME", container.home().toString());
    command.environment().put("CATALINA_BASE", base.toString());
    command.environment().put("CATALINA_OPTS", options.stream().collect(joining("' '", "'", "'")));
    return command;
  }

  public static ProcessBuilder java(List<String> arguments) {
    var command = new ArrayList<>(List.of(Jdk.BIN.resolve("java").toString()));
    command.addAll(JVM_OPTIONS);
    command.addAll(arguments);
    return new ProcessBuilder(command);
  }

  private static List<String> asOptions(Map<String, Object> properties) {
    return properties.entrySet().stream().map(property -> "-D" + property).toList();
  }
}
