package io.eagerpool.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hc.core5.http.HttpResponse;

/** An HTTP response. {@code retryAfter} is null without that header. */
public record Reply(int status, String retryAfter, String body) {
  static Reply of(HttpResponse head, String body) {
    var retryAfter = head.getFirstHeader("Retry-After");
    return new Reply(
        head.getCode(),
        retryAfter == null ? null : retryAfter.getValue(),
        body == null ? "" : body);
  }

  public void assertServed() {
    assertThat(status).as("status").isEqualTo(200);
  }

  public void assertShed() {
    assertThat(status).as("status").isEqualTo(503);
    assertThat(retryAfter).as("Retry-After").matches("[1-9][0-9]*");
  }
}
