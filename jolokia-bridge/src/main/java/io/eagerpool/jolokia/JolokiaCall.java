package io.eagerpool.jolokia;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import javax.management.InvalidAttributeValueException;
import javax.management.JMException;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import org.jolokia.json.JSONObject;
import org.jolokia.server.core.http.HttpRequestHandler;
import org.jolokia.server.core.request.BadRequestException;
import org.jolokia.server.core.request.EmptyResponseException;
import org.jolokia.server.core.request.JolokiaExecRequest;
import org.jolokia.server.core.request.JolokiaRequest;
import org.jolokia.server.core.request.JolokiaWriteRequest;
import org.jolokia.server.core.service.api.JolokiaContext;
import org.jolokia.server.core.util.HttpMethod;

/**
 * Runs the Jolokia requests of one HTTP request, as far as its caller may. It is never shared:
 * Jolokia's handler keeps each request's serialization limits in a field.
 */
final class JolokiaCall extends HttpRequestHandler {
  private final MBeanServerConnection mbeans;
  private final Caller caller;

  JolokiaCall(JolokiaContext context, MBeanServerConnection mbeans, Caller caller) {
    super(context);
    this.mbeans = mbeans;
    this.caller = caller;
  }

  @Override
  protected JSONObject executeRequest(JolokiaRequest request) throws EmptyResponseException {
    try {
      if (caller.readOnly() && isChange(request)) {
        return forbid("this login is read-only", request);
      }
      if (request.getHttpMethod() != HttpMethod.POST && isChange(request)) {
        return forbid("a change must be sent by POST", request);
      }
      return super.executeRequest(request);
    } catch (BadRequestException e) {
      // Jolokia would fail a whole bulk, and so hide the results of the changes before this one.
      return getErrorJSON(400, e, request);
    } catch (IOException | JMException e) {
      return getErrorJSON(500, e, request);
    }
  }

  /** An operation counts as a change unless every MBean that it would reach says otherwise. */
  private boolean isChange(JolokiaRequest request) throws IOException, JMException {
    if (!(request instanceof JolokiaExecRequest exec)) {
      return request instanceof JolokiaWriteRequest;
    }
    String operation = String.valueOf(exec.getOperation()).replaceFirst("\\(.*", "");
    var names = mbeans.queryNames(exec.getObjectName(), null);
    for (ObjectName name : names) {
      var impacts =
          Arrays.stream(mbeans.getMBeanInfo(name).getOperations())
              .filter(info -> info.getName().equals(operation))
              .map(MBeanOperationInfo::getImpact)
              .distinct()
              .toList();
      if (!impacts.equals(List.of(MBeanOperationInfo.INFO))) {
        return true;
      }
    }
    return names.isEmpty();
  }

  private JSONObject forbid(String reason, JolokiaRequest request) {
    return getErrorJSON(403, new SecurityException(reason), request);
  }

  /** A value that the MBean refused is the client's mistake, which Jolokia reports as ours. */
  @Override
  protected JSONObject getErrorJSON(int status, Throwable error, JolokiaRequest request) {
    boolean refused =
        error instanceof IllegalArgumentException
            || error instanceof InvalidAttributeValueException;
    return super.getErrorJSON(refused ? 400 : status, error, request);
  }
}
