package io.eagerpool.jolokia;

/** The login that a request came with. */
record Caller(String user, boolean readOnly) {}
