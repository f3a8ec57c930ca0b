package io.eagerpool.jetty;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.eagerpool.it.harness.Jdk;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jetty.client.HttpClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Runs the pool in other JVMs, where parts of Jetty are missing or closed. */
class ClassPathTest {
  private static final String JETTY_MODULES =
      "(jetty-(server|http|io|util|slf4j-impl)|slf4j-api)-\\d.*";

  @RegisterExtension final Rig rig = new Rig();

  static final class Client {
    public static void main(String[] args) throws Exception {
      var client = new HttpClient();
      client.setExecutor(new EagerThreadPool());
      client.start();
      System.out.println("status " + client.GET(URI.create(args[0])).getStatus());
      ((EagerThreadPool) client.getExecutor()).renewThreads();
      client.stop();
      try {
        new JolokiaBean().start();
      } catch (IllegalStateException e) {
        System.out.println(e.getMessage());
      }
    }

    private Client() {}
  }

  /** Restarts a server, sends it a request past its limit, and prints who served that. */
  static final class Overload {
    public static void main(String[] args) throws Exception {
      var rig = new Rig();
      rig.pool.setMaxQueueSize(0);
      rig.server.start();
      rig.server.stop();
      rig.server.start();
      rig.saturate();
      var socket = rig.send("/");
      boolean sorts = rig.server.getHandler() instanceof OverloadHandler;
      Rig.await(
          () -> sorts ? socket.getInputStream().available() > 0 : rig.pool.getQueueSize() > 0);
      rig.release();
      String status = new String(socket.getInputStream().readNBytes(12), US_ASCII);
      System.out.println(status + " on " + rig.handlers.stream().map(Thread::getName).toList());
      rig.server.stop();
    }

    private Overload() {}
  }

  @Test
  void anHttpClientNeedsNeitherJettysServerNorTheBridge() throws Exception {
    rig.server.start();
    String classPath = entries(entry -> !entry.matches("jetty-server-.*|.*jolokia.*"));
    String uri = rig.server.getURI().toString();

    assertThat(Jdk.java("-cp", classPath, Client.class.getName(), uri).ofSuccess())
        .contains("status 200", "JolokiaBean needs io.eagerpool:eagerpool-jolokia");
  }

  @Test
  void withJettysInternalsClosedItWarnsOnceAndServesOnWorkers() throws Exception {
    String output = runOverloadOnModules();

    assertThat(output)
        .containsOnlyOnce("maxQueueSize and maxQueueTime have no effect")
        .containsPattern("HTTP/1.1 200 on \\[rig-\\d+]");
  }

  @Test
  void onTheModulePathItShedsOnceThePackagesAreOpened() throws Exception {
    String[] opens =
        Stream.of(
                "io/org.eclipse.jetty.io",
                "io/org.eclipse.jetty.io.ssl",
                "server/org.eclipse.jetty.server",
                "server/org.eclipse.jetty.server.internal",
                "util/org.eclipse.jetty.util.thread.strategy")
            .map(opened -> "--add-opens=org.eclipse.jetty." + opened + "=ALL-UNNAMED")
            .toArray(String[]::new);

    assertThat(runOverloadOnModules(opens)).contains("HTTP/1.1 503 on []").doesNotContain("WARN :");
  }

  private String runOverloadOnModules(String... options) throws Exception {
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(
        List.of(
            "--module-path=" + entries(entry -> entry.matches(JETTY_MODULES)),
            "--add-modules=ALL-MODULE-PATH",
            "--class-path=" + entries(entry -> !entry.matches(JETTY_MODULES)),
            Overload.class.getName()));
    return Jdk.java(arguments.toArray(String[]::new)).ofSuccess();
  }

  private static String entries(Predicate<String> byFileName) {
    return Stream.of(Jdk.CLASS_PATH.split(File.pathSeparator))
        .filter(entry -> byFileName.test(nameOf(Path.of(entry))))
        .distinct()
        .collect(Collectors.joining(File.pathSeparator));
  }

  /** In a build that makes no jars, a module is there as its target/classes. */
  private static String nameOf(Path entry) {
    return (entry.endsWith("classes") ? entry.getParent().getParent() : entry)
        .getFileName()
        .toString();
  }
}
