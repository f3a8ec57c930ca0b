package io.eagerpool.jolokia;

import static java.lang.System.Logger.Level.DEBUG;
import static java.lang.System.Logger.Level.ERROR;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import org.jolokia.server.core.config.ConfigKey;
import org.jolokia.server.core.restrictor.AllowAllRestrictor;
import org.jolokia.server.core.service.api.AgentDetails;
import org.jolokia.server.core.service.api.JolokiaContext;
import org.jolokia.server.core.service.api.JolokiaService;
import org.jolokia.server.core.service.api.SecurityDetails;
import org.jolokia.server.core.util.jmx.MBeanServerAccess;
import org.jolokia.server.core.util.jmx.SingleMBeanServerAccess;
import org.jolokia.service.serializer.JolokiaSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Everything that Jolokia's code can reach. Its stock context would open every MBean server in the
 * JVM and register MBeans of its own. This one has a fixed configuration and nothing to stop.
 *
 * <p>It restricts nothing itself: {@link PoolMBeans} and {@link JolokiaCall} do.
 */
final class BridgeContext extends AllowAllRestrictor implements JolokiaContext {
  static final String AGENT_ID = "eagerpool";

  /** Without error details, a request cannot ask for stack traces or serialized exceptions. */
  private static final Map<ConfigKey, String> CONFIG =
      Map.of(ConfigKey.AGENT_ID, AGENT_ID, ConfigKey.ALLOW_ERROR_DETAILS, "false");

  private final MBeanServerAccess access;
  private final List<JolokiaService<?>> services;

  BridgeContext(MBeanServerConnection mbeans) {
    access = new SingleMBeanServerAccess(mbeans);
    services = List.of(new JolokiaSerializer(), new Commands(mbeans));
    services.forEach(service -> service.init(this));
  }

  @Override
  public <T extends JolokiaService<?>> SortedSet<T> getServices(Class<T> type) {
    return services.stream()
        .filter(type::isInstance)
        .map(type::cast)
        .collect(toCollection(TreeSet::new));
  }

  @Override
  public <T extends JolokiaService<?>> @Nullable T getService(Class<T> type) {
    return getServices(type).stream().findFirst().orElse(null);
  }

  @Override
  public <T extends JolokiaService<?>> T getMandatoryService(Class<T> type) {
    return requireNonNull(getService(type), type.getName());
  }

  @Override
  public boolean isServiceEnabled(String className) {
    return true;
  }

  @Override
  public MBeanServerAccess getMBeanServerAccess() {
    return access;
  }

  @Override
  public @Nullable String getConfig(ConfigKey key) {
    return CONFIG.getOrDefault(key, key.getDefaultValue());
  }

  @Override
  public Set<ConfigKey> getConfigKeys() {
    return CONFIG.keySet();
  }

  @Override
  public String dateFormat() {
    return ConfigKey.DATE_FORMAT.getDefaultValue();
  }

  @Override
  public AgentDetails getAgentDetails() {
    return new AgentDetails(AGENT_ID);
  }

  @Override
  public SecurityDetails getSecurityDetails() {
    var details = new SecurityDetails();
    details.registerAuthenticationMethod(SecurityDetails.AuthMethod.BASIC, Logins.REALM);
    return details;
  }

  @Override
  public ObjectName registerMBean(Object mbean, String... name) {
    throw new UnsupportedOperationException("The bridge registers no MBeans");
  }

  @Override
  public void unregisterMBean(ObjectName name) {
    throw new UnsupportedOperationException("The bridge registers no MBeans");
  }

  /** Always off, because Jolokia would log whole requests, and settings can be secrets. */
  @Override
  public boolean isDebug() {
    return false;
  }

  @Override
  public void debug(String message) {}

  @Override
  public void info(String message) {
    JolokiaBridge.LOG.log(DEBUG, message);
  }

  @Override
  public void error(String message, Throwable cause) {
    JolokiaBridge.LOG.log(ERROR, message, cause);
  }
}
