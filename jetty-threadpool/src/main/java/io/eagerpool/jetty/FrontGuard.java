package io.eagerpool.jetty;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.lang.invoke.VarHandle;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.component.Container;
import org.eclipse.jetty.util.component.LifeCycle;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an {@link OverloadHandler} first in a running server, and takes it out when that stops.
 *
 * <p>It writes the server's field. {@code setHandler} would stop the user's handler and move it in
 * the order of starting, and on a dynamic server it could overwrite a handler that the user had
 * just set. So the user's handler stays the server's own bean throughout.
 */
final class FrontGuard implements Container.Listener, LifeCycle.Listener {
  private static final VarHandle HANDLER = Internals.handlerField();

  private final Server server;

  /** The handler that this put in front, and whose removal from the beans means it was replaced. */
  private volatile @Nullable OverloadHandler installed;

  private FrontGuard(Server server) {
    this.server = server;
  }

  /** Guards a server. Several pools may share one, and so one guard. */
  static synchronized void install(Server server) {
    FrontGuard guard = server.getBean(FrontGuard.class);
    if (guard == null) {
      guard = new FrontGuard(server);
      server.addEventListener(guard);
    }
    guard.restore();
  }

  /** Tells whether the handler is in front, after putting it back if it was replaced. */
  static boolean isInFront(Server server) {
    if (server.getHandler() instanceof OverloadHandler) {
      return true;
    }
    FrontGuard guard = server.getBean(FrontGuard.class);
    return guard != null && guard.restore();
  }

  private synchronized boolean restore() {
    while (server.isRunning()) {
      Handler first = server.getHandler();
      if (first instanceof OverloadHandler) {
        return true;
      }
      forget();
      var front = new OverloadHandler(first);
      front.setServer(server);
      installed = front;
      server.addBean(front, false);
      HANDLER.compareAndSet((Handler.Wrapper) server, first, (Handler) front);
    }
    return false;
  }

  private void forget() {
    OverloadHandler stale = installed;
    installed = null;
    server.removeBean(stale);
  }

  @Override
  public void beanAdded(Container parent, Object child) {}

  /** The user is in {@code setHandler}, which has yet to write the field. */
  @Override
  public void beanRemoved(Container parent, Object child) {
    OverloadHandler replaced = installed;
    if (replaced != null && replaced.equals(child)) {
      installed = null;
      server.removeBean(replaced.getHandler()); // as setHandler does to the handler it replaces
      restoreOnceReplaced(replaced);
    }
  }

  /** The next request would restore it too, but one that already waits may be shed before then. */
  private void restoreOnceReplaced(OverloadHandler replaced) {
    if (replaced.equals(server.getHandler()) && server.isRunning()) {
      server.getScheduler().schedule(() -> restoreOnceReplaced(replaced), 1, MILLISECONDS);
    } else {
      restore();
    }
  }

  @Override
  public synchronized void lifeCycleStopped(LifeCycle event) {
    OverloadHandler front = installed;
    if (front != null) {
      HANDLER.compareAndSet((Handler.Wrapper) server, (Handler) front, front.getHandler());
      forget();
    }
  }

  @Override
  public void lifeCycleFailure(LifeCycle event, Throwable cause) {
    lifeCycleStopped(event);
  }
}
