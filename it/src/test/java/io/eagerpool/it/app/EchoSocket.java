package io.eagerpool.it.app;

import io.eagerpool.it.host.Probe;
import jakarta.websocket.OnClose;
import jakarta.websocket.OnError;
import jakarta.websocket.OnMessage;
import jakarta.websocket.server.ServerEndpoint;

/** Sends each message back. */
@ServerEndpoint("/socket")
public final class EchoSocket {
  @OnMessage
  public String echo(String message) {
    Probe.ran(message);
    return message;
  }

  /** Without this the servers log a stack trace for each client that just hangs up. */
  @OnError
  public void failed(Throwable failure) {
    Probe.ran("socket failed");
  }

  @OnClose
  public void closed() {
    Probe.ran("socket closed");
  }
}
