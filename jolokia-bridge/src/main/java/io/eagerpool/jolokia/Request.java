package io.eagerpool.jolokia;

import java.net.URI;
import java.util.List;
import java.util.Map;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpRequest;
import org.jspecify.annotations.Nullable;

/** The request line and headers, which are judged before any of the body is read. */
record Request(HttpRequest http, URI uri) {
  @Nullable String header(String name) {
    Header header = http.getFirstHeader(name);
    return header == null ? null : header.getValue();
  }

  boolean isPost() {
    return http.getMethod().equals("POST");
  }

  void requireMethod(String... methods) {
    if (!List.of(methods).contains(http.getMethod())) {
      String allowed = String.join(", ", methods);
      throw new Refusal(405, "the method must be one of " + allowed, Map.of("Allow", allowed));
    }
  }
}
