package io.eagerpool.jolokia;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class RelocationTest {
  @Test
  void theServiceListForTheAllJarsMatchesJolokias() throws IOException {
    assertThat(entries("/META-INF/eagerpool/shaded-jolokia/simplifiers-default"))
        .map(name -> name.replace("io.eagerpool.shaded.jolokia.", "org.jolokia."))
        .isNotEmpty()
        .isEqualTo(entries("/META-INF/jolokia/simplifiers-default"));
  }

  private List<String> entries(String resource) throws IOException {
    try (InputStream in = getClass().getResourceAsStream(resource)) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> line.matches("[^#].*"))
          .toList();
    }
  }
}
