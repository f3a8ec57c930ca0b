package io.eagerpool.it.harness;

/** The ways a client reaches a server. Plain HTTP/2 uses prior knowledge. */
public enum Protocol {
  HTTP1("http", "HTTP/1.1"),
  HTTP2("http", "HTTP/2.0"),
  HTTP1_TLS("https", "HTTP/1.1"),
  HTTP2_TLS("https", "HTTP/2.0");

  public final String scheme;
  public final String version;

  Protocol(String scheme, String version) {
    this.scheme = scheme;
    this.version = version;
  }

  boolean isSecure() {
    return scheme.equals("https");
  }
}
