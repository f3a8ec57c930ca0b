package io.eagerpool.jmx;

import io.eagerpool.engine.Engine;
import io.eagerpool.settings.InvalidSettingsException;
import io.eagerpool.settings.Names;
import io.eagerpool.settings.Setting;
import io.eagerpool.settings.Settings;
import io.eagerpool.statistics.Figure;
import io.eagerpool.statistics.Statistics;
import io.eagerpool.tuning.Tuner;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.ReflectionException;
import org.jspecify.annotations.Nullable;

/**
 * A pool's settings, figures and operations over JMX, made from the two catalogues. Only the JDK's
 * own types go in and out, exceptions too, so that a client needs none of our classes.
 */
public final class PoolMBean implements DynamicMBean {
  private static final MBeanInfo INFO = describe();

  private final String name;
  private final Engine engine;
  private final Tuner tuner;

  /** Creates the MBean of one pool. */
  public PoolMBean(String name, Engine engine, Tuner tuner) {
    this.name = name;
    this.engine = engine;
    this.tuner = tuner;
  }

  @Override
  public MBeanInfo getMBeanInfo() {
    return INFO;
  }

  @Override
  public Object getAttribute(String attribute) throws AttributeNotFoundException {
    Map<String, Object> values = snapshot();
    Object value = read(values, attribute);
    if (value == null) {
      throw new AttributeNotFoundException(Names.unknown("attribute", attribute, values.keySet()));
    }
    return value;
  }

  /** Reads from one snapshot, so that the values agree with each other. */
  @Override
  public AttributeList getAttributes(String[] attributes) {
    Map<String, Object> values = snapshot();
    var found = new AttributeList();
    for (String attribute : attributes) {
      Object value = read(values, attribute);
      if (value != null) {
        found.add(new Attribute(attribute, value));
      }
    }
    return found;
  }

  @Override
  public void setAttribute(Attribute attribute) {
    setAttributes(new AttributeList(List.of(attribute)));
  }

  /** Applies all the values or none. */
  @Override
  public AttributeList setAttributes(AttributeList attributes) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    attributes.asList().forEach(attribute -> values.put(attribute.getName(), attribute.getValue()));
    reconfigure(values);
    return getAttributes(values.keySet().toArray(String[]::new));
  }

  @Override
  public @Nullable Object invoke(
      String operation, Object @Nullable [] arguments, String @Nullable [] signature)
      throws ReflectionException {
    switch (operation) {
      case "reconfigure" -> {
        if (arguments != null && arguments.length == 1 && arguments[0] instanceof Map<?, ?> map) {
          return reconfigure(map);
        }
        throw new IllegalArgumentException("reconfigure takes one object of settings");
      }
      case "renewThreads" -> {
        engine.renewThreads();
        return null;
      }
      default -> {
        var known = Arrays.stream(INFO.getOperations()).map(MBeanOperationInfo::getName).toList();
        String message = Names.unknown("operation", operation, known);
        throw new ReflectionException(new NoSuchMethodException(message), message);
      }
    }
  }

  private Map<String, Object> reconfigure(Map<?, ?> given) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    given.forEach((key, value) -> values.put(String.valueOf(key), value));
    try {
      return tuner.change(values).toMap();
    } catch (InvalidSettingsException e) {
      throw withoutOurClasses(e);
    }
  }

  private static IllegalArgumentException withoutOurClasses(InvalidSettingsException refusal) {
    return new IllegalArgumentException(refusal.getMessage());
  }

  private Map<String, Object> snapshot() {
    Map<String, Object> values = new LinkedHashMap<>();
    values.put("name", name);
    values.put("state", engine.state().name());
    Settings settings = tuner.settings();
    Setting.byName().forEach((key, setting) -> values.put(key, settings.plain(setting)));
    Statistics statistics = engine.statistics();
    Figure.ALL.forEach(
        figure -> values.put(figure.name(), figure.reader().applyAsLong(statistics)));
    return values;
  }

  private static @Nullable Object read(Map<String, Object> values, String attribute) {
    Object value = values.get(attribute);
    return value != null
        ? value
        : Names.find(attribute, values.keySet()).map(values::get).orElse(null);
  }

  private static MBeanInfo describe() {
    List<MBeanAttributeInfo> attributes = new ArrayList<>();
    attributes.add(attribute("name", String.class, "The pool's name", false));
    attributes.add(attribute("state", String.class, "Where the pool is in its life", false));
    for (Setting<?> setting : Setting.all()) {
      Class<?> type = Settings.DEFAULTS.plain(setting).getClass();
      Class<?> unboxed = MethodType.methodType(type).unwrap().returnType();
      attributes.add(attribute(setting.name(), unboxed, setting.description(), true));
    }
    for (Figure figure : Figure.ALL) {
      attributes.add(attribute(figure.name(), long.class, figure.description(), false));
    }
    var settings = new MBeanParameterInfo("settings", Map.class.getName(), "New values by name");
    MBeanOperationInfo[] operations = {
      new MBeanOperationInfo(
          "reconfigure",
          "Changes several settings together, or none, and returns them all",
          new MBeanParameterInfo[] {settings},
          Map.class.getName(),
          MBeanOperationInfo.ACTION_INFO),
      new MBeanOperationInfo(
          "renewThreads",
          "Replaces every worker, each as soon as it has no task",
          new MBeanParameterInfo[0],
          "void",
          MBeanOperationInfo.ACTION)
    };
    return new MBeanInfo(
        PoolMBean.class.getName(),
        "An EagerPool. Durations read as milliseconds",
        attributes.toArray(MBeanAttributeInfo[]::new),
        null,
        operations,
        null);
  }

  private static MBeanAttributeInfo attribute(
      String name, Class<?> type, String description, boolean writable) {
    return new MBeanAttributeInfo(name, type.getName(), description, true, writable, false);
  }
}
