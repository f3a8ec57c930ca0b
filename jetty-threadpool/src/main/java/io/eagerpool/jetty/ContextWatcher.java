package io.eagerpool.jetty;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.handler.ContextHandler;
import org.eclipse.jetty.util.component.Container;
import org.eclipse.jetty.util.component.LifeCycle;

/**
 * Renews a pool's threads whenever a context of a server has stopped. It listens to every handler,
 * and so hears of those added later. Each environment's context is, or holds, a core one.
 *
 * <p>It stays on a handler that is removed, because Jetty removes a context before it stops it.
 */
record ContextWatcher(Server server, EagerThreadPool pool)
    implements Container.Listener, LifeCycle.Listener {
  private static final long POLL_MILLIS = 10;

  /** Watches a server. A second call only reaches the handlers that have dropped the watcher. */
  static void watch(Server server, EagerThreadPool pool) {
    var fresh = new ContextWatcher(server, pool);
    // Jetty compares beans by identity.
    ContextWatcher watcher =
        server.getBeans(ContextWatcher.class).stream()
            .filter(fresh::equals)
            .findAny()
            .orElse(fresh);
    watcher.listenTo(server);
    server.getDescendants().forEach(watcher::listenTo);
  }

  @Override
  public void beanAdded(Container parent, Object child) {
    listenTo(child);
  }

  @Override
  public void beanRemoved(Container parent, Object child) {}

  @Override
  public void lifeCycleStopping(LifeCycle event) {
    if (event instanceof ContextHandler context && server.isRunning()) {
      renewOnceStopped(context);
    }
  }

  @Override
  public void lifeCycleFailure(LifeCycle event, Throwable cause) {
    if (event instanceof ContextHandler) {
      pool.renewThreads();
    }
  }

  /** A shared pool outlives the server. The server's own has stopped, and ignores this. */
  @Override
  public void lifeCycleStopped(LifeCycle event) {
    if (event instanceof Server) {
      pool.renewThreads();
    }
  }

  /**
   * As it stops, a servlet context drops the listeners that were added after it started. So this
   * cannot wait to be told that it has stopped, and must listen anew in case it starts again.
   */
  private void renewOnceStopped(ContextHandler context) {
    if (context.isStopping()) {
      server.getScheduler().schedule(() -> renewOnceStopped(context), POLL_MILLIS, MILLISECONDS);
    } else {
      listenTo(context);
      pool.renewThreads();
      if (context.isStopping()) { // again, and unheard
        renewOnceStopped(context);
      }
    }
  }

  private void listenTo(Object bean) {
    if (bean instanceof Handler
        && bean instanceof Container container
        && !container.getEventListeners().contains(this)) {
      container.addEventListener(this);
    }
  }

  @Override
  public String toString() {
    return "ContextWatcher[" + pool.getName() + "]";
  }
}
