package io.eagerpool.tomcat;

import org.apache.coyote.Processor;
import org.apache.tomcat.util.net.NioEndpoint.NioSocketWrapper;

/** Where a connection is in its life, which decides what its next event can run. */
enum Stage {
  /** TLS is being negotiated. */
  HANDSHAKE,
  /** It is before or between requests, or part of the way through a request's headers. */
  AWAITING_REQUEST,
  /** It carries HTTP/2 frames. Tomcat gives each stream's work to the executor, never inline. */
  HTTP2,
  /** An async request, a WebSocket or something unknown has it. */
  APPLICATION;

  /**
   * Reads the stage of an open connection. The caller holds its lock: Tomcat detaches the processor
   * while it runs it, and any connection then looks as if it were between requests.
   */
  static Stage of(NioSocketWrapper socket) {
    if (socket.getCurrentProcessor() instanceof Processor processor) {
      if (processor.isUpgrade()) {
        return Internals.speaksHttp2(processor) ? HTTP2 : APPLICATION;
      }
      return processor.isAsync() ? APPLICATION : AWAITING_REQUEST;
    }
    if (!socket.getSocket().isHandshakeComplete()) {
      return HANDSHAKE;
    }
    String negotiated = socket.getNegotiatedProtocol();
    if (negotiated == null || negotiated.isEmpty() || negotiated.equals("http/1.1")) {
      return AWAITING_REQUEST;
    }
    return negotiated.equals("h2") ? HTTP2 : APPLICATION;
  }
}
