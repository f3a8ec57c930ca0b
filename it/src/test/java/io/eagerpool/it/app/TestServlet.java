package io.eagerpool.it.app;

import io.eagerpool.it.host.Probe;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** The test application. The path picks a behaviour, and the query string is the request's id. */
public final class TestServlet extends HttpServlet {
  private static final ThreadLocal<Object> LEAK = new ThreadLocal<>();
  private static final ThreadLocal<Object> INHERITED_LEAK = new InheritableThreadLocal<>();

  @Override
  public void init() {
    Probe.deployed(getServletContext().getContextPath(), getClass().getClassLoader());
  }

  /** Deployed at this path, the application does not finish stopping until it is released. */
  @Override
  public void destroy() {
    if (getServletContext().getContextPath().equals("/slow-to-stop")) {
      Probe.ran("stopping");
      Probe.gate("stopping").join();
    }
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    String id = request.getQueryString();
    if (request.getDispatcherType() == DispatcherType.ASYNC) {
      Probe.ran(id + " resumed");
      return;
    }
    Probe.ran(id);
    switch (request.getPathInfo()) {
      case "/hello" ->
          response.getWriter().print(request.getScheme() + " " + request.getProtocol());
      case "/echo" -> response.getOutputStream().write(request.getInputStream().readAllBytes());
      case "/hold" -> hold(id);
      case "/work" -> LockSupport.parkNanos(5_000_000);
      case "/leak" -> leak();
      case "/upload" -> NonBlocking.upload(request.startAsync(), id);
      case "/download" -> NonBlocking.download(request.startAsync(), id);
      case "/async-dispatch" -> suspend(request, id, AsyncContext::dispatch);
      case "/async-complete" -> suspend(request, id, AsyncContext::complete);
      case "/async-start" -> suspend(request, id, async -> async.start(() -> resume(async, id)));
      default -> response.sendError(HttpServletResponse.SC_NOT_FOUND);
    }
  }

  private static void hold(String id) throws ServletException {
    try {
      Probe.gate(id).get();
    } catch (InterruptedException | ExecutionException e) {
      throw new ServletException(e);
    }
  }

  /**
   * The value reaches the class loader, which reaches the key, so only the thread's end frees it.
   */
  private void leak() {
    LEAK.set(this);
    INHERITED_LEAK.set(this);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A failure shows as a request that never ends.
  private static void suspend(HttpServletRequest request, String id, Consumer<AsyncContext> next) {
    AsyncContext async = request.startAsync();
    async.setTimeout(0);
    Probe.gate(id).thenRun(() -> next.accept(async));
  }

  private static void resume(AsyncContext async, String id) {
    Probe.ran(id + " resumed");
    async.complete();
  }
}
