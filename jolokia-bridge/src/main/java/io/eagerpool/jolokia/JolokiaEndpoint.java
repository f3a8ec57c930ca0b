package io.eagerpool.jolokia;

import static io.eagerpool.settings.Names.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.management.MBeanServer;
import javax.management.MBeanServerConnection;
import org.apache.hc.core5.net.URIBuilder;
import org.jolokia.json.JSONArray;
import org.jolokia.json.JSONObject;
import org.jolokia.json.JSONStructure;
import org.jolokia.json.parser.JSONParser;
import org.jolokia.json.parser.ParseException;
import org.jolokia.server.core.request.BadRequestException;
import org.jolokia.server.core.request.EmptyResponseException;
import org.jolokia.server.core.request.JolokiaRequest;
import org.jolokia.server.core.request.JolokiaRequestFactory;
import org.jolokia.server.core.request.ProcessingParameters;
import org.jspecify.annotations.Nullable;

/**
 * Turns HTTP requests to {@code /jolokia} into Jolokia's. The reply is always JSON, whatever {@code
 * callback} or {@code mimeType} ask for, so no page can load it as a script.
 */
final class JolokiaEndpoint implements Endpoint {
  static final int MAX_BULK = 1000;
  static final int MAX_NESTING = 16;

  private final MBeanServerConnection mbeans;
  private final BridgeContext context;

  JolokiaEndpoint(MBeanServer server) {
    mbeans = PoolMBeans.of(server);
    context = new BridgeContext(mbeans);
  }

  @Override
  public Reply serve(Request request, Caller caller, byte[] body) {
    request.requireMethod("GET", "HEAD", "POST");
    var call = new JolokiaCall(context, mbeans, caller);
    try {
      ProcessingParameters parameters = call.getProcessingParameter(query(request));
      JSONStructure result =
          request.isPost() ? post(call, parse(body), parameters) : get(call, request, parameters);
      return Reply.json(200, result, Map.of());
    } catch (BadRequestException | EmptyResponseException | IllegalArgumentException e) {
      throw new Refusal(400, "not a Jolokia request: " + e.getMessage());
    } catch (ClassCastException e) {
      // Jolokia casts the fields of a request without looking.
      throw new Refusal(400, "not a Jolokia request: a field has the wrong JSON type");
    }
  }

  private static JSONStructure get(
      JolokiaCall call, Request request, ProcessingParameters parameters)
      throws BadRequestException, EmptyResponseException {
    String path = request.uri().getPath().substring("/jolokia".length());
    return call.executeRequest(JolokiaRequestFactory.createGetRequest(path, parameters));
  }

  private static JSONStructure post(
      JolokiaCall call, @Nullable Object json, ProcessingParameters parameters)
      throws BadRequestException, EmptyResponseException {
    if (json instanceof JSONObject single) {
      return call.executeRequest(JolokiaRequestFactory.createPostRequest(single, parameters));
    }
    if (!(json instanceof JSONArray bulk && bulk.stream().allMatch(JSONObject.class::isInstance))) {
      throw new BadRequestException("the body must be a JSON object, or an array of them");
    }
    if (bulk.size() > MAX_BULK) {
      throw new Refusal(413, "a bulk holds at most " + MAX_BULK + " requests");
    }
    var results = new JSONArray(bulk.size());
    for (JolokiaRequest each : JolokiaRequestFactory.createPostRequests(bulk, parameters)) {
      results.add(call.executeRequest(each));
    }
    return results;
  }

  /** Ignores the Content-Type, which {@code curl -d} gives as that of a form. */
  private static @Nullable Object parse(byte[] body) {
    Object json;
    try {
      json = new JSONParser().parse(new String(body, UTF_8).replaceFirst("^\uFEFF", ""));
    } catch (ParseException | IOException | IllegalStateException | NumberFormatException e) {
      throw new Refusal(400, "the body is not valid JSON: " + quote(e.getMessage()));
    }
    checkNesting(json, 1);
    return json;
  }

  /** Jolokia parses without recursion, but recurses when it echoes the request. */
  private static void checkNesting(@Nullable Object json, int depth) {
    if (json instanceof JSONStructure && depth > MAX_NESTING) {
      throw new Refusal(400, "the JSON is nested more than " + MAX_NESTING + " deep");
    }
    Collection<?> children =
        json instanceof JSONObject object
            ? object.values()
            : json instanceof JSONArray array ? array : List.of();
    children.forEach(child -> checkNesting(child, depth + 1));
  }

  private static Map<String, String[]> query(Request request) {
    Map<String, String[]> query = new HashMap<>();
    for (var parameter : new URIBuilder(request.uri()).getQueryParams()) {
      String value = parameter.getValue();
      query.putIfAbsent(parameter.getName(), new String[] {value == null ? "" : value});
    }
    return query;
  }
}
