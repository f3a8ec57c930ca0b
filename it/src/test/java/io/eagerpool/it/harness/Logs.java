package io.eagerpool.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Pattern;

/** What must hold of a server's log. */
public final class Logs {
  /** NIO2 logs this, on Tomcat's own pool too, when a TLS client hangs up during a write. */
  private static final Pattern NIO2_HANG_UP =
      Pattern.compile(
          "WritePendingException\\R(\\tat java\\.base.*\\R)+\\tat .*SecureNio2Channel.*\\R(\\tat .*\\R)*");

  private Logs() {}

  /** No stack trace and no password. Tomcat's reports of stray threads leave out the "at". */
  public static void assertClean(String log) {
    assertThat(NIO2_HANG_UP.matcher(log).replaceAll(""))
        .as("the server's log")
        .doesNotContainPattern("(?m)^\\s+(at )?\\S+\\(\\w+\\.java:\\d+\\)")
        .doesNotContain(Server.PASSWORD);
  }
}
