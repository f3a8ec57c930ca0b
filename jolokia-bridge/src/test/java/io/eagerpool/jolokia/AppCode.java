package io.eagerpool.jolokia;

import java.io.IOException;
import java.util.concurrent.Callable;

/** Stands for a web app that leaks an inheritable thread-local, and starts a bridge. */
public final class AppCode implements Callable<JolokiaBridge> {
  private static final InheritableThreadLocal<Object> LEAKED = new InheritableThreadLocal<>();

  @Override
  public JolokiaBridge call() throws IOException {
    LEAKED.set(this);
    return JolokiaBridge.builder().port(0).user("ops").password(Client.PASSWORD).start();
  }
}
