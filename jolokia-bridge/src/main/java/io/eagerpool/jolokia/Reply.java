package io.eagerpool.jolokia;

import java.util.Map;
import org.apache.hc.core5.http.ContentType;
import org.jolokia.json.JSONStructure;

/** A whole HTTP response. */
record Reply(int status, ContentType type, String body, Map<String, String> headers) {
  static Reply json(int status, JSONStructure json, Map<String, String> headers) {
    return new Reply(status, ContentType.APPLICATION_JSON, json.toJSONString() + "\n", headers);
  }
}
