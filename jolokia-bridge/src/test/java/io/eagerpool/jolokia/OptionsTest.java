package io.eagerpool.jolokia;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.eagerpool.settings.InvalidSettingsException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.hc.core5.http.message.BasicHttpRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
  @Test
  void theDefaultsAreLoopbackAndAGeneratedPassword() {
    Options defaults = parse(Map.of());
    assertThat(defaults.address.getHostAddress()).isEqualTo("127.0.0.1");
    assertThat(defaults.port).isEqualTo(7979);
    assertThat(defaults.user).isEqualTo("admin");
    assertThat(defaults.password).isNull();
    assertThat(defaults.readOnlyUser).isNull();
  }

  @Test
  void namesAndValuesAreReadAsPeopleTypeThem() {
    Options options =
        parse(Map.of("PORT", " 8000 ", "address", "[::1]", "allow-plain-http", "True"));
    assertThat(options.port).isEqualTo(8000);
    assertThat(options.host).isEqualTo("::1");
  }

  @Test
  void everyProblemIsReportedTogetherWithoutASecret() {
    JolokiaBridge.Builder builder =
        JolokiaBridge.builder()
            .set("pasword", "secret1")
            .set("port", "79x9")
            .user("ops:secret2")
            .password("secret3${POOL_PASSWORD}")
            .set("readOnlyPassword", "secret4")
            .set("keystoreFile", "absent.p12")
            .set("keystorePassword", "secret5");
    assertThatExceptionOfType(InvalidSettingsException.class)
        .isThrownBy(builder::start)
        .withMessageContainingAll(
            "did you mean password?",
            "port \"79x9\"",
            "user must hold no colon",
            "password holds an unresolved",
            "readOnlyPassword needs readOnlyUser",
            "keystoreFile \"absent.p12\" is not a file")
        .withMessageNotContaining("secret")
        .withNoCause();
  }

  @ParameterizedTest
  @CsvSource({
    "password, '', password is blank",
    "password, ' ', password is blank",
    "password, ${POOL_PASSWORD}, password holds an unresolved",
    "user, ${POOL_USER}, user holds an unresolved",
    "port, -1, from 0 to 65535",
    "port, 65536, from 0 to 65535",
    "port, 99999999999, from 0 to 65535",
    "address, [1.2], neither an IP address",
    "address, 0.0.0.0, beyond loopback",
    "address, ::, beyond loopback",
    "allowPlainHttp, yes, must be true or false",
    "allowedHosts, https://a.example, must be host names",
    "requestTimeoutSeconds, 0, from 1 to 999",
    "readOnlyUser, viewer, readOnlyUser needs readOnlyPassword",
    "readOnlyUser, ops, readOnlyUser must differ",
    "readOnlyPassword, " + Client.PASSWORD + ", readOnlyPassword must differ",
    "keystoreFile, a.p12, keystoreFile needs keystorePassword",
    "passwordFile, a.txt, not both"
  })
  void aBadValueIsNamed(String name, String text, String message) {
    var typed = new HashMap<>(Map.of("user", "ops", "password", Client.PASSWORD));
    typed.put(name, text);
    assertThatExceptionOfType(InvalidSettingsException.class)
        .isThrownBy(() -> parse(typed))
        .withMessageContaining(message);
  }

  @Test
  void beyondLoopbackAnyHostIsServedUnlessSomeAreListed() {
    var request = new Request(new BasicHttpRequest("GET", "/"), URI.create("/"));
    request.http().setHeader("Host", "node7.example:7979");
    var open = new OriginGuard(parse(Map.of("address", "0.0.0.0", "allowPlainHttp", "true")));
    var listed =
        new OriginGuard(
            parse(
                Map.of(
                    "address", "0.0.0.0", "allowPlainHttp", "true", "allowedHosts", "a.example")));
    assertThatNoException().isThrownBy(() -> open.check(request));
    assertThatExceptionOfType(Refusal.class).isThrownBy(() -> listed.check(request));
  }

  @Test
  void theManualListsEveryOption() throws Exception {
    String manual = Files.readString(Path.of("../docs/jolokia.md"));
    assertThat(Options.NAMES).allMatch(name -> manual.contains("\n| `" + name + "` |"));
  }

  static Options parse(Map<String, String> typed) {
    return new Options(typed, Path.of(""), Path.of("unused"));
  }
}
