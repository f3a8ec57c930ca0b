package io.eagerpool.jolokia;

import static org.assertj.core.api.Assertions.assertThat;

import io.eagerpool.jolokia.Client.Answer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who may see and change what. */
class AccessTest {
  private static final String OURS = "eagerpool:type=Valve";
  private static final String WRITE =
      "{'type':'write','mbean':'" + OURS + "','attribute':'Level','value':1}";
  private static final String TURN = "{'type':'exec','mbean':'" + OURS + "','operation':'turn'}";

  @AutoClose private final Valve ours = new Valve(OURS);
  @AutoClose private final Valve foreign = new Valve("eagerpoolx:type=Valve");

  @AutoClose
  private final JolokiaBridge bridge =
      Client.bridge()
          .set("readOnlyUser", "viewer")
          .set("readOnlyPassword", "pässword:✓")
          .set("allowedHosts", "Pool.example, other.example")
          .start();

  private final Client ops = Client.of(bridge);
  private final Client viewer = ops.as("viewer", "pässword:✓");

  AccessTest() throws Exception {}

  @Test
  void plainCurlCanChangeThings() throws Exception {
    assertThat(ops.post(WRITE).value()).isEqualTo("start");
    assertThat(ops.post(TURN).status()).isEqualTo(200);
    assertThat(ours.changes).hasValue(2);
  }

  @Test
  void healthNeedsNoLoginAndGivesNoDetail() throws Exception {
    Answer health = ops.anonymous().get("/health", "Host: any-balancer.example");
    assertThat(health.httpStatus()).isEqualTo(200);
    assertThat(health.json()).isEqualTo(Map.of("status", "UP"));
    assertThat(ops.anonymous().send(ops.anonymous().head("HEAD /health") + "\r\n"))
        .extracting(Answer::httpStatus, Answer::body)
        .containsExactly(200, "");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/",
        "/jolokia",
        "/jolokia/version",
        "/jolokia/config",
        "/metrics",
        "/healthy",
        "/health/../jolokia/list",
        "/jolokia/health"
      })
  void everythingElseNeedsALogin(String path) throws Exception {
    Answer answer = ops.anonymous().get(path);
    assertThat(answer.httpStatus()).isEqualTo(401);
    assertThat(answer.head()).contains("WWW-Authenticate: Basic realm=");
  }

  @Test
  void wrongCredentialsChangeNothing() throws Exception {
    for (Client wrong :
        List.of(
            ops.anonymous(),
            ops.as("ops", ""),
            ops.as("ops", "correct hors"),
            ops.as("ops", "correct horse!"),
            ops.as("OPS", Client.PASSWORD),
            ops.as("viewer", Client.PASSWORD),
            ops.as("ops", viewer.password()))) {
      assertThat(wrong.post(WRITE).httpStatus()).as("%s", wrong).isEqualTo(401);
    }
    for (String header : List.of("", "Basic", "Basic !!!", "Basic =", "Bearer abc")) {
      assertThat(ops.anonymous().post(WRITE, "Authorization: " + header).status()).isEqualTo(401);
    }
    assertThat(ours.changes).hasValue(0);
  }

  @Test
  void theReadOnlyLoginReadsAndCallsOnlyHarmlessOperations() throws Exception {
    assertThat(viewer.get("/jolokia/read/" + OURS + "/Level").value()).isEqualTo("start");
    assertThat(viewer.post(TURN.replace("turn", "inspect()")).value()).isEqualTo("fine");
    for (String change :
        List.of(WRITE, TURN, TURN.replace("turn", "turn()"), TURN.replace(OURS, "*:type=Valve"))) {
      assertThat(viewer.post(change).status()).isEqualTo(403);
      assertThat(viewer.post("[" + change + "]").body()).contains("this login is read-only");
    }
    assertThat(ours.changes).hasValue(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/jolokia/write/" + OURS + "/Level/1",
        "/jolokia/WRITE/" + OURS + "/Level/1",
        "/jolokia/exec/" + OURS + "/turn",
        "/jolokia/exec/eagerpool:*/turn",
        "/jolokia/?p=/write/" + OURS + "/Level/1"
      })
  void aGetChangesNothing(String path) throws Exception {
    Answer answer = ops.get(path);
    assertThat(answer.status()).isEqualTo(403);
    assertThat(answer.error()).contains("POST");
    ops.send(ops.head("HEAD " + path) + "\r\n");
    assertThat(ours.changes).hasValue(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Origin: http://evil.example",
        "Origin: null",
        "Origin: http://127.0.0.1:1",
        "Origin: http://127.0.0.1",
        "Sec-Fetch-Site: cross-site",
        "Sec-Fetch-Site: same-site",
        "Host: rebound.example:7979",
        "Host: 127.0.0.1.rebound.example",
        "Host: rebound.example\r\nOrigin: http://rebound.example"
      })
  void aForeignPageGetsNeitherAnAnswerNorALoginPrompt(String header) throws Exception {
    assertThat(ops.post(WRITE, header).httpStatus()).isEqualTo(403);
    Answer read = ops.anonymous().get("/jolokia/list", header);
    assertThat(read.httpStatus()).isEqualTo(403);
    assertThat(read.head()).doesNotContain("WWW-Authenticate", "Access-Control");
    assertThat(ours.changes).hasValue(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"localhost:9000", "127.0.0.1:7979", "[::1]:7979", "POOL.example"})
  void ourOwnPageIsServedThroughATunnelOrProxy(String host) throws Exception {
    for (String scheme : List.of("http://", "https://")) {
      Answer answer =
          ops.post(
              WRITE, "Host: " + host, "Origin: " + scheme + host, "Sec-Fetch-Site: same-origin");
      assertThat(answer.status()).isEqualTo(200);
    }
  }

  @Test
  void aPathCannotStandInForTheHost() throws Exception {
    assertThat(ops.get("//localhost/jolokia/list", "Host: rebound.example").status())
        .isEqualTo(403);
  }

  @Test
  void aLinkFromAnotherSiteCanBeFollowedButItsFormCannotPost() throws Exception {
    String[] link = {"Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: document"};
    assertThat(ops.get("/jolokia/version", link).status()).isEqualTo(200);
    assertThat(ops.post(WRITE, link).status()).isEqualTo(403);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'type':'read','mbean':'java.lang:type=Runtime'}",
        "{'type':'read','mbean':'java.lang:type=Runtime','attribute':'SystemProperties'}",
        "{'type':'read','mbean':'java.lang:type=Runtime','attribute':['Name','Pid']}",
        "{'type':'read','mbean':'no.such:type=Thing'}",
        "{'type':'write','mbean':'eagerpoolx:type=Valve','attribute':'Level','value':1}",
        "{'type':'exec','mbean':'eagerpoolx:type=Valve','operation':'turn'}"
      })
  void otherMBeansAreOutOfReach(String request) throws Exception {
    Answer answer = ops.post(request);
    assertThat(answer.status()).isEqualTo(404);
    assertThat(answer.error()).isEqualTo("only eagerpool:* MBeans are served");
    assertThat(foreign.changes).hasValue(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'type':'list'}",
        "{'type':'list','config':{'maxDepth':1}}",
        "{'type':'search','mbean':'*:*'}",
        "{'type':'read','mbean':'*:*'}",
        "{'type':'read','mbean':'*:*','attribute':'Level','config':{'ignoreErrors':true}}",
        "{'type':'exec','mbean':'eagerpool*:type=Valve','operation':'turn'}"
      })
  void patternsMatchOnlyOurMBeans(String request) throws Exception {
    Answer answer = ops.post(request);
    assertThat(answer.status()).as(answer.body()).isEqualTo(200);
    assertThat(answer.value().toString())
        .contains("eagerpool")
        .doesNotContain("eagerpoolx", "JMImplementation", "type=Runtime");
    assertThat(foreign.changes).hasValue(0);
  }

  @Test
  void listingAnotherDomainShowsNothing() throws Exception {
    assertThat(ops.get("/jolokia/list/java.lang").body()).doesNotContain("Runtime");
    assertThat(ops.get("/jolokia/list/java.lang/type=Runtime").body()).doesNotContain("Uptime");
  }

  @Test
  void versionShowsNoConfiguration() throws Exception {
    Map<?, ?> version = (Map<?, ?>) viewer.get("/jolokia/").value();
    assertThat(version.get("agent")).isEqualTo("2.6.0");
    assertThat(version.get("config")).isNull();
    assertThat(version.toString()).doesNotContain(Client.PASSWORD, "ops", "viewer");
  }

  @Test
  void theReplyIsNeverAScriptOrAPage() throws Exception {
    Answer answer = ops.get("/jolokia/version?callback=steal&mimeType=text/plain");
    assertThat(answer.body()).startsWith("{").doesNotContain("steal");
    assertThat(answer.head()).contains("Content-Type: application/json", "nosniff", "no-store");
  }

  @Test
  void aFailureShowsNoStackTraceEvenOnRequest() throws Exception {
    ours.onTurn =
        () -> {
          throw new IllegalStateException("jammed");
        };
    String details = ",'config':{'includeStackTrace':true,'serializeException':true}}";
    Answer answer = ops.post(TURN.replace("}", details));
    assertThat(answer.status()).isEqualTo(500);
    assertThat(answer.error()).isEqualTo("jammed");
    assertThat(answer.json()).doesNotContainKeys("stacktrace", "error_value");
  }

  @Test
  void proxyingAndNotificationsAreRefused() throws Exception {
    assertThat(ops.post(WRITE.replace("}", ",'target':{'url':'elsewhere'}}")).error())
        .contains("not a proxy");
    assertThat(ops.post("{'type':'notification','command':'register'}").status()).isEqualTo(400);
    assertThat(ours.changes).hasValue(0);
  }
}
