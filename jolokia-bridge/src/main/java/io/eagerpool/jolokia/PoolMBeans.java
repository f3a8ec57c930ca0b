package io.eagerpool.jolokia;

import io.eagerpool.settings.Names;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.management.InstanceNotFoundException;
import javax.management.MBeanServer;
import javax.management.MBeanServerConnection;
import javax.management.ObjectInstance;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/**
 * A view of an MBean server in which only the {@code eagerpool} domain exists. Jolokia is given
 * nothing else, because its own restrictor lets patterns name and call the MBeans that it hides.
 */
final class PoolMBeans implements InvocationHandler {
  private static final Set<String> QUERIES = Set.of("queryNames", "queryMBeans");
  private static final Set<String> CALLS =
      Set.of(
          "getAttribute",
          "getAttributes",
          "setAttribute",
          "invoke",
          "getMBeanInfo",
          "getObjectInstance",
          "isInstanceOf",
          "isRegistered");

  private final MBeanServer server;

  private PoolMBeans(MBeanServer server) {
    this.server = server;
  }

  static MBeanServerConnection of(MBeanServer server) {
    return (MBeanServerConnection)
        Proxy.newProxyInstance(
            PoolMBeans.class.getClassLoader(),
            new Class<?>[] {MBeanServerConnection.class},
            new PoolMBeans(server));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    try {
      if (method.getDeclaringClass() == Object.class) {
        return method.invoke(this, arguments);
      }
      if (QUERIES.contains(method.getName())) {
        Set<?> found = new LinkedHashSet<>((Set<?>) method.invoke(server, arguments));
        found.removeIf(
            each -> !isOurs(each instanceof ObjectInstance i ? i.getObjectName() : each));
        return found;
      }
      if (!CALLS.contains(method.getName())) {
        throw new SecurityException(method.getName() + " is not served");
      }
      if (isOurs(arguments[0]) && server.isRegistered((ObjectName) arguments[0])) {
        return method.invoke(server, arguments);
      }
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
    if (method.getName().equals("isRegistered")) {
      return false;
    }
    throw new InstanceNotFoundException(
        isOurs(arguments[0])
            ? Names.unknown("MBean", arguments[0].toString(), registered())
            : "only eagerpool:* MBeans are served");
  }

  private List<String> registered() {
    return server.queryNames(null, null).stream()
        .filter(PoolMBeans::isOurs)
        .map(ObjectName::toString)
        .sorted()
        .toList();
  }

  private static boolean isOurs(Object name) {
    return name instanceof ObjectName objectName && objectName.getDomain().equals("eagerpool");
  }
}
