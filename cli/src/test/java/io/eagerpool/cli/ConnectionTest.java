package io.eagerpool.cli;

import static io.eagerpool.cli.text.Exit.OK;
import static io.eagerpool.cli.text.Exit.UNREACHABLE;
import static io.eagerpool.cli.text.Exit.USAGE;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import io.eagerpool.cli.nodes.Node;
import io.eagerpool.it.harness.Jdk;
import io.eagerpool.jolokia.JolokiaBridge;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionTest extends CommandTest {
  private String file(String name, String content) throws Exception {
    return Files.writeString(folder.resolve(name), content).toString();
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:7979, localhost:7979, http://localhost:7979/jolokia/",
    "[::1]:7979, [::1]:7979, http://[::1]:7979/jolokia/",
    "Web_1.example:7979, web_1.example:7979, https://web_1.example:7979/jolokia/",
    "127.0.0.1.example:1, 127.0.0.1.example:1, https://127.0.0.1.example:1/jolokia/",
    "HTTP://web.example:7979/jolokia, web.example:7979, http://web.example:7979/jolokia/",
    "https://proxy.example/web1/, proxy.example/web1, https://proxy.example/web1/jolokia/"
  })
  void anAddressIsPlainHttpOnlyOnLoopbackOrIfItSaysSo(String typed, String name, String url) {
    Node node = Node.parse(typed, false);

    assertThat(node.name()).isEqualTo(name);
    assertThat(node.url()).hasToString(url);
  }

  @Test
  void nodesComeFromArgumentsAndFilesAsPeopleSaveThemEachOnce() throws Exception {
    nodes(4);
    List<String> all = nodes.stream().map(StandIn::address).toList();
    String list =
        "\uFEFF# ask ops@example\r\n\r\n \"%s\" \u00a0# canary\r\nhttp://%s/jolokia/;\r\n"
            .formatted(all.get(2), all.get(0));

    Run run =
        run("status", "--json", "-n", all.get(0) + ", " + all.get(1), "-f", file("nodes", list));

    assertThat(run.ends(OK).each("node")).isEqualTo(all.subList(0, 3));
  }

  @Test
  void aBadListIsRefusedWithItsLineAndNeverMeansTheLocalNode() throws Exception {
    assertThat(run("status", "-f", file("a", "# none\n")).ends(USAGE).err())
        .contains("names no node");
    assertThat(run("status", "-n", "").ends(USAGE).err()).contains("names no node");
    assertThat(run("status").ends(USAGE).err()).contains("EAGERPOOL_NODES names no node");
    assertThat(run("status", "-f", file("b", "\nnodes\n")).ends(USAGE).err())
        .contains("line 2: \"nodes\" has no port");
    assertThat(run("status", "-n", "localhost:99999").ends(USAGE).err()).contains("1 to 65535");
    Path wide = Files.writeString(folder.resolve("c"), node().address(), UTF_16);
    assertThat(run("status", "-f", wide.toString()).ends(USAGE).err()).contains("UTF-16");
    assertThat(run("status", "-f", folder + "/absent").ends(USAGE).err()).contains("no file");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-n http://ops:SECRET@NODE",
        "-n ops:SECRET,x@NODE",
        "-n http://NODE/?password=SECRET",
        "http://ops:SECRET@NODE",
        "--password SECRET",
        "--password=SECRET",
        "--pass=SECRET",
        "-u ops:SECRET"
      })
  void aPasswordInTheArgumentsIsRefusedAndNotRepeated(String arguments) throws Exception {
    StandIn node = node();
    String line = "status " + arguments.replace("SECRET", PASSWORD).replace("NODE", node.address());

    run(line.split(" ")).ends(USAGE);

    assertThat(node.requests).isEmpty();
  }

  @Test
  void thePasswordComesFromAFileTheEnvironmentOrAPrompt() throws Exception {
    node();
    environment.put("EAGERPOOL_NODES", bridge.url());
    String saved = file("password", "\uFEFF" + PASSWORD + " \r\n\r\n");

    environment.put("EAGERPOOL_PASSWORD", "wrong");
    assertThat(run("status").ends(UNREACHABLE).err()).contains("the login was refused");
    run("status", "--password-file", saved).ends(OK);

    environment.put("EAGERPOOL_PASSWORD", "p\uFFFDss");
    assertThat(run("status").ends(USAGE).err()).contains("locale");

    environment.remove("EAGERPOOL_PASSWORD");
    assertThat(run("status").ends(USAGE).err()).contains("EAGERPOOL_PASSWORD");
    typedPassword = Optional.of(PASSWORD);
    run("status").ends(OK);

    typedPassword = Optional.empty();
    environment.put("EAGERPOOL_PASSWORD_FILE", saved);
    run("status").ends(OK);
  }

  @Test
  void theReadOnlyLoginReadsAndIsToldThatItCannotChange() throws Exception {
    StandIn node = node();
    var builder = JolokiaBridge.builder().port(0).password("other");
    try (var own =
        builder.set("readOnlyUser", "viewer").set("readOnlyPassword", PASSWORD).start()) {
      run("get", "-n", own.url(), "-u", "viewer").ends(OK);
      assertThat(
              run("set", "maxThreads=4", "-n", own.url(), "-u", "viewer").ends(UNREACHABLE).err())
          .contains("this login is read-only");
    }
    assertThat(node.maxThreads()).isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(ints = {301, 302, 307, 308})
  void theLoginNeverFollowsARedirect(int status) throws Exception {
    StandIn elsewhere = node();
    StandIn redirecting = node();
    redirecting.fault =
        (kind, call) -> {
          call.exchange().getResponseHeaders().add("Location", "http://" + elsewhere.address());
          call.answer(status, "moved");
          return true;
        };

    assertThat(run("status", "-n", redirecting.address()).ends(UNREACHABLE).err())
        .contains("redirects");
    assertThat(elsewhere.requests).isEmpty();
  }

  @Test
  void hungAndTricklingNodesAreGivenUpOn() throws Exception {
    node().fault =
        (kind, call) -> {
          call.hang();
          return true;
        };
    node().fault =
        (kind, call) -> {
          call.exchange().sendResponseHeaders(200, 0);
          while (true) {
            call.exchange().getResponseBody().write(' ');
            call.exchange().getResponseBody().flush();
            Thread.sleep(20);
          }
        };

    assertThat(run("status", "--timeout", "300ms").ends(UNREACHABLE).err().lines())
        .containsExactlyElementsOf(
            nodes.stream().map(node -> node.address() + ": no answer within 300ms").toList());
  }

  @Test
  void allNodesAreAskedAtOnce() throws Exception {
    nodes(20);
    var arrived = new CountDownLatch(nodes.size());
    for (StandIn node : nodes) {
      node.fault =
          (kind, call) -> {
            arrived.countDown();
            arrived.await();
            return false;
          };
    }

    assertThat(run("status", "--json", "--timeout", "30s").ends(OK).each("node")).hasSize(20);
  }

  @Test
  void eachBadNodeIsNamedWithItsCauseBesideTheGoodOnes() throws Exception {
    StandIn good = node();
    List<String> bodies =
        List.of(" ".repeat(9 << 20), "<html>", "[".repeat(100_000), "[1]", "{\"status\":200}");
    for (String body : bodies) {
      node().fault =
          (kind, call) -> {
            call.answer(200, body);
            return true;
          };
    }
    node().goDown();

    Run run = run("status", "--json", "--timeout", "30s").ends(UNREACHABLE);

    assertThat(run.each("node")).containsExactly(good.address());
    assertThat(run.json().get("failures").items())
        .extracting(failure -> failure.get("error").text().replaceFirst(";.*", ""))
        .containsExactly(
            "its reply is larger than 8 MiB",
            "its reply is not JSON",
            "its reply is not JSON",
            "its reply is not Jolokia's",
            "it has no running pool",
            "Connection refused");
  }

  @Test
  void httpsTrustsTheCaFileAndChecksTheHostName() throws Exception {
    node();
    Path keys = folder.resolve("keys.p12");
    byte[] der = Jdk.newKeystore(keys, PASSWORD).getCertificate(Jdk.KEY).getEncoded();
    String pem = "-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----\n";
    String ca = file("ca.pem", pem.formatted(Base64.getMimeEncoder().encodeToString(der)));
    var builder =
        JolokiaBridge.builder().port(0).password(PASSWORD).set("keystorePassword", PASSWORD);

    try (var secure = builder.set("keystoreFile", keys.toString()).start()) {
      run("status", "--ca-file", ca, "--timeout", "30s", "-n", "127.0.0.1:" + secure.port())
          .ends(OK);
      assertThat(run("status", "--timeout", "30s", "-n", secure.url()).ends(UNREACHABLE).err())
          .contains("--ca-file");
      run("status", "--ca-file", ca, "-n", "localhost:" + secure.port()).ends(UNREACHABLE);
      assertThat(
              run("status", "--ca-file", file("bad", "text"), "-n", secure.url()).ends(USAGE).err())
          .contains("certificate");
    }
  }
}
