package io.eagerpool.tomcat;

import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;

import io.eagerpool.ServerPool;
import io.eagerpool.task.ReserveRun;
import java.io.IOException;
import org.apache.catalina.Container;
import org.apache.catalina.Context;
import org.apache.catalina.Host;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.connector.CoyoteAdapter;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.jspecify.annotations.Nullable;

/**
 * Takes a shed request straight to the {@link ShedValve}. On the way there, the stock adapter
 * sleeps for as long as the request's context reloads, and may load a session or a servlet. A few
 * such requests would hold every thread of the reserve.
 */
final class ShedAdapter extends CoyoteAdapter {
  ShedAdapter(Connector connector) {
    super(connector);
  }

  @Override
  protected boolean postParseRequest(
      org.apache.coyote.Request req,
      Request request,
      org.apache.coyote.Response res,
      Response response)
      throws IOException {
    ReserveRun run = ServerPool.reserveRun();
    if (run == null) {
      return map(req, request, res, response);
    }
    response.sendError(HTTP_UNAVAILABLE); // Tomcat maps a request in error to its host alone
    if (!map(req, request, res, response)) { // OPTIONS *, which passes no Valve
      ShedValve.answer(response, run);
      return false;
    }
    Host host = request.getHost();
    String uri = request.getRequestURI();
    if (host != null && uri != null) {
      request.getMappingData().context = contextForAccessLog(host, uri);
    }
    return true;
  }

  private boolean map(
      org.apache.coyote.Request req,
      Request request,
      org.apache.coyote.Response res,
      Response response) {
    try {
      return super.postParseRequest(req, request, res, response);
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
  }

  /** A context may have an access log of its own. It is used for nothing else. */
  private static @Nullable Context contextForAccessLog(Host host, String uri) {
    Context longest = null;
    for (Container child : host.findChildren()) {
      if (child instanceof Context context
          && isUnder(uri, context.getEncodedPath())
          && (longest == null || context.getPath().length() > longest.getPath().length())) {
        longest = context;
      }
    }
    return longest;
  }

  private static boolean isUnder(String uri, @Nullable String path) {
    return path != null
        && uri.startsWith(path)
        && (uri.length() == path.length() || "/;".indexOf(uri.charAt(path.length())) >= 0);
  }
}
