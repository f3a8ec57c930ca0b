package io.eagerpool.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

/** What must hold of a server's log. */
public final class Logs {
  private Logs() {}

  /** No stack trace and no password. Tomcat's reports of stray threads leave out the "at". */
  public static void assertClean(String log) {
    assertThat(log)
        .as("the server's log")
        .doesNotContainPattern("(?m)^\\s+(at )?\\S+\\(\\w+\\.java:\\d+\\)")
        .doesNotContain(Server.PASSWORD);
  }
}
