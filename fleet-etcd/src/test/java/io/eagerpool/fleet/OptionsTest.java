package io.eagerpool.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eagerpool.settings.InvalidSettingsException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          endpoint     | a:1                    | did you mean endpoints?
          endpoints    | ' '                    | endpoints is blank
          endpoints    | ','                    | names no member
          endpoints    | ${ETCD}                | unresolved
          endpoints    | a:70000                | port is not 1 to 65535
          endpoints    | http://a/v3            | without a path
          endpoints    | http://me:s3cret@a     | must hold no login
          application  | a/b                    | letters, digits
          node         | web 1                  | letters, digits
          user         | me:s3cret              | must hold no colon
          user         | me                     | user needs password
          password     | s3cret                 | a password needs user
          passwordFile | absent                 | is not a readable file
          certFile     | pom.xml                | certFile needs keyFile
          caFile       | pom.xml                | an endpoint starts with http://
          advertise    | http://me:s3cret@web:1 | with no login
          leaseTime    | 30                     | must be from 3s to 3600s
          startWait    | soon                   | startWait
          startWait    | -1                     | must be from 0s to 300s
          """)
  void aBadOptionIsNamedAndNoSecretIs(String name, String text, String problem) {
    assertThatThrownBy(() -> options(Map.of(name, text)))
        .isInstanceOf(InvalidSettingsException.class)
        .hasMessageContaining(problem)
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void oneMessageNamesAllThatIsMissing() {
    assertThatThrownBy(Fleet.builder()::start)
        .hasMessageContainingAll("endpoints is missing", "application is missing");
  }

  @Test
  void optionsAreReadAsPeopleTypeThem() {
    NodeOptions options =
        options(
            Map.of(
                "endpoints", " HTTP://A:2379/ ,\r\n [::1]; b",
                "Start-Wait", "0s",
                "prefix", "/team",
                "advertise", "https://web-1:7979/jolokia"));

    assertThat(options.startWait).isEqualTo(Duration.ZERO);
    assertThat(options.keys.root()).isEqualTo("/team/shop/");
    assertThat(options.advertise).isEqualTo("https://web-1:7979/jolokia/");
    assertThat(options.node).isNotBlank();
  }

  private static NodeOptions options(Map<String, String> more) {
    var all = new HashMap<>(Map.of("endpoints", "http://127.0.0.1:1", "application", "shop"));
    all.putAll(more);
    return new NodeOptions(all, Path.of(""));
  }
}
