package io.eagerpool.tomcat;

import io.eagerpool.ServerPool;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.apache.coyote.UpgradeProtocol;
import org.jspecify.annotations.Nullable;

/**
 * Declines {@code Upgrade: h2c} while requests are being shed, as a server may, so that the request
 * is answered over HTTP/1.1 by the thread that has it. An upgrade would put it in the queue a
 * second time, as a stream, and first blocks to read its body, which the reserve cannot afford.
 *
 * <p>It is a proxy because the interface differs between Tomcat's branches.
 */
record UpgradeGate(UpgradeProtocol protocol, TaskSorter sorter) implements InvocationHandler {
  static UpgradeProtocol around(UpgradeProtocol protocol, TaskSorter sorter) {
    boolean gated =
        Proxy.isProxyClass(protocol.getClass())
            && Proxy.getInvocationHandler(protocol) instanceof UpgradeGate;
    UpgradeProtocol bare =
        gated ? ((UpgradeGate) Proxy.getInvocationHandler(protocol)).protocol : protocol;
    return (UpgradeProtocol)
        Proxy.newProxyInstance(
            UpgradeProtocol.class.getClassLoader(),
            new Class<?>[] {UpgradeProtocol.class},
            new UpgradeGate(bare, sorter));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
      throws Throwable {
    if (method.getName().equals("accept")
        && (ServerPool.reserveRun() != null || sorter.mightShed())) {
      return false;
    }
    try {
      return method.invoke(protocol, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
