package io.eagerpool.jolokia;

/** Serves one top-level path, to callers who have logged in. */
interface Endpoint {
  /**
   * Answers a request that has arrived in full.
   *
   * @throws Refusal to answer with an HTTP error
   */
  Reply serve(Request request, Caller caller, byte[] body);
}
