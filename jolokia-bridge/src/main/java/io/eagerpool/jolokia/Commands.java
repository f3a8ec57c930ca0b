package io.eagerpool.jolokia;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import org.jolokia.json.JSONObject;
import org.jolokia.server.core.Version;
import org.jolokia.server.core.request.BadRequestException;
import org.jolokia.server.core.request.EmptyResponseException;
import org.jolokia.server.core.request.JolokiaExecRequest;
import org.jolokia.server.core.request.JolokiaListRequest;
import org.jolokia.server.core.request.JolokiaReadRequest;
import org.jolokia.server.core.request.JolokiaRequest;
import org.jolokia.server.core.request.JolokiaSearchRequest;
import org.jolokia.server.core.request.JolokiaWriteRequest;
import org.jolokia.server.core.request.NotChangedException;
import org.jolokia.server.core.service.api.JolokiaContext;
import org.jolokia.server.core.service.request.AbstractRequestHandler;
import org.jolokia.service.jmx.api.CommandHandler;
import org.jolokia.service.jmx.handler.ExecHandler;
import org.jolokia.service.jmx.handler.ListHandler;
import org.jolokia.service.jmx.handler.ReadHandler;
import org.jolokia.service.jmx.handler.SearchHandler;
import org.jspecify.annotations.Nullable;

/** The request types that the bridge serves. Read, list, search and exec are Jolokia's own. */
final class Commands extends AbstractRequestHandler {
  private final ReadHandler read = new ReadHandler();
  private final ListHandler list = new ListHandler();
  private final SearchHandler search = new SearchHandler();
  private final ExecHandler exec = new ExecHandler();
  private final MBeanServerConnection mbeans;

  Commands(MBeanServerConnection mbeans) {
    super("jmx", 0);
    this.mbeans = mbeans;
  }

  @Override
  public void init(JolokiaContext context) {
    super.init(context);
    List.of(read, list, search, exec).forEach(handler -> handler.init(context, null));
  }

  @Override
  public boolean canHandle(JolokiaRequest request) {
    return true;
  }

  @Override
  public <R extends JolokiaRequest> @Nullable Object handleRequest(R request, Object previous)
      throws IOException,
          JMException,
          NotChangedException,
          BadRequestException,
          EmptyResponseException {
    if (request.getOption("target") != null) {
      // Ignoring it would apply, to this server, a change that was meant for another.
      throw new BadRequestException("the bridge is not a proxy: leave out \"target\"");
    }
    return switch (request.getType()) {
      case READ -> run(read, (JolokiaReadRequest) request);
      case LIST -> run(list, (JolokiaListRequest) request);
      case SEARCH -> run(search, (JolokiaSearchRequest) request);
      case EXEC -> run(exec, (JolokiaExecRequest) request);
      case WRITE -> write((JolokiaWriteRequest) request);
      case VERSION, CONFIG -> describeAgent();
      case NOTIFICATION -> throw new BadRequestException("notifications are not served");
    };
  }

  private <R extends JolokiaRequest> @Nullable Object run(CommandHandler<R> handler, R request)
      throws IOException,
          JMException,
          NotChangedException,
          BadRequestException,
          EmptyResponseException {
    return handler.handleAllServersAtOnce(request)
        ? handler.handleAllServerRequest(getJolokiaContext().getMBeanServerAccess(), request, null)
        : handler.handleSingleServerRequest(mbeans, request);
  }

  /**
   * Hands the value over as it was sent, and returns the one before. Jolokia would first convert it
   * to the attribute's type, which turns 2.7 into 2 and cannot read "2s".
   */
  private @Nullable Object write(JolokiaWriteRequest request)
      throws IOException, JMException, BadRequestException {
    ObjectName name = request.getObjectName();
    String attribute = request.getAttributeName();
    List<String> path = request.getPathParts();
    if (name.isPattern() || attribute == null || (path != null && !path.isEmpty())) {
      throw new BadRequestException("a write names one MBean and one attribute, and no path");
    }
    Object before = mbeans.getAttribute(name, attribute);
    mbeans.setAttribute(name, new Attribute(attribute, request.getValue()));
    return before;
  }

  /** What clients ask for on connecting, without the configuration that Jolokia would add. */
  private JSONObject describeAgent() {
    var agent = new JSONObject();
    agent.put("agent", Version.getAgentVersion());
    agent.put("protocol", Version.getProtocolVersion());
    agent.put("id", BridgeContext.AGENT_ID);
    agent.put("security", getJolokiaContext().getSecurityDetails().toJSONObject());
    agent.put("details", Map.of("secured", true));
    agent.put("info", Map.of());
    return agent;
  }
}
