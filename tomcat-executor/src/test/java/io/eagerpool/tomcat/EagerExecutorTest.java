package io.eagerpool.tomcat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eagerpool.settings.InvalidSettingsException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.core.StandardThreadExecutor;
import org.apache.tomcat.util.IntrospectionUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The contract of Tomcat's own executor, with no server. */
class EagerExecutorTest {
  private static final MBeanServer MBEANS = ManagementFactory.getPlatformMBeanServer();

  private final EagerExecutor executor = new EagerExecutor();

  @AfterEach
  void destroy() throws LifecycleException {
    executor.stop();
    executor.destroy();
  }

  /** Sets an attribute in the way of the parser of server.xml. */
  private void parse(String name, String text) {
    assertThat(IntrospectionUtils.setProperty(executor, name, text)).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "maxThread, 10, did you mean maxThreads?",
    "maxThreads, 1k, did you mean 1000?",
    "maxThreads, 0, at least 1",
    "daemon, yes, did you mean true?",
    "threadPriority, 11, at most 10",
    "maxQueueTime, soon, a duration",
    "minSpareThreads, 201, above maxThreads (200)",
    "rejectionPolicy, caller-runs, cannot be used on a server"
  })
  void aBadAttributeStopsTheStart(String name, String text, String explanation) {
    parse(name, text);
    assertThatThrownBy(executor::start)
        .isInstanceOf(LifecycleException.class)
        .hasMessageContainingAll(name, explanation);
  }

  @Test
  void aBadValueCanBePutRightBeforeTheStart() throws LifecycleException {
    executor.setProperty("max-threads", "many");
    executor.setMaxThreads(4);
    executor.start();
    assertThat(executor.getPoolSize()).isEqualTo(4);
  }

  @Test
  void takesDurationsWhereTheStockSetterTakesANumber() throws LifecycleException {
    parse("maxIdleTime", "2m");
    parse("maxQueueSize", " 7 ");
    executor.start();
    assertThat(executor.getMaxIdleTime()).isEqualTo(120_000);
    assertThat(executor.getMaxQueueSize()).isEqualTo(7);
  }

  @Test
  void honoursPrestartAndWarnsOfMaxSpareThreads() throws LifecycleException {
    try (var warnings = new Warnings()) {
      parse("prestartminSpareThreads", "false");
      parse("maxSpareThreads", "75");
      assertThat(warnings.messages).singleElement().asString().contains("maxSpareThreads");
    }
    executor.start();
    assertThat(executor.getPoolSize()).isZero();
  }

  @Test
  void aRefusedChangeThrowsAndLeavesARestartPossible() throws Exception {
    executor.setMinSpareThreads(3);
    executor.start();
    assertThatThrownBy(() -> executor.setMaxThreads(2))
        .isInstanceOf(InvalidSettingsException.class);
    executor.stop();
    assertThatThrownBy(() -> executor.setProperty("maxThreads", "1k"))
        .isInstanceOf(InvalidSettingsException.class);
    executor.start();
    assertThat(executor.getMaxThreads()).isEqualTo(200);
    assertThat(executor.submit(() -> "ran").get()).isEqualTo("ran");
  }

  @Test
  void resizesInEitherDirectionOnlyWhileStarted() throws LifecycleException {
    assertThat(executor.resizePool(2, 4)).isFalse();
    executor.start();
    assertThat(executor.resizePool(2, 4)).isTrue();
    assertThat(executor.resizePool(6, 8)).isTrue();
    assertThat(executor.resizeQueue(9)).isTrue();
    assertThat(executor.settings().toMap())
        .containsAllEntriesOf(Map.of("minSpareThreads", 6, "maxThreads", 8, "maxQueueSize", 9));
  }

  @Test
  void rejectsTasksUnlessStarted() throws Exception {
    assertThatThrownBy(() -> executor.execute(() -> {}))
        .isInstanceOf(RejectedExecutionException.class);
    executor.start();
    executor.shutdown(); // NIO2 does this to an executor that other connectors still use
    assertThat(executor.isShutdown()).isFalse();
    executor.stop();
    assertThatThrownBy(() -> executor.execute(() -> {}))
        .isInstanceOf(RejectedExecutionException.class);
    assertThat(executor.awaitTermination(10, SECONDS)).isTrue();
    assertThat(executor.isShutdown() && executor.isTerminated()).isTrue();
  }

  @Test
  void neverRefusesAnUnknownTaskAndCancelsItAtTheStop() throws Exception {
    executor.reconfigure(Map.of("maxThreads", 1, "maxQueueSize", 0));
    executor.start();
    Future<?> running = executor.submit(() -> new CountDownLatch(1).await(1, DAYS));
    Future<?> waiting = executor.submit(() -> {});
    assertThat(executor.getQueueSize()).isPositive();
    executor.stop();
    assertThat(waiting).isCancelled();
    TestServer.until(running::isDone);
  }

  @Test
  void runsBatches() throws Exception {
    executor.start();
    List<Callable<Integer>> tasks = List.of(() -> 1, () -> 2);
    assertThat(executor.invokeAll(tasks).get(1).get()).isEqualTo(2);
    assertThat(executor.invokeAny(tasks, 10, SECONDS)).isIn(1, 2);
  }

  @Test
  void inheritsNoMethodThatUsesTheStockPool() {
    List<String> inherited = new ArrayList<>();
    for (Method method : EagerExecutor.class.getMethods()) {
      if (method.getDeclaringClass() == StandardThreadExecutor.class
          && !Modifier.isStatic(method.getModifiers())) {
        inherited.add(method.getName());
      }
    }
    assertThat(inherited)
        .containsExactlyInAnyOrder("getName", "setName", "shutdown", "shutdownNow");
  }

  @Test
  void itsMBeanIsTheStockOne() throws Exception {
    var stock = new StandardThreadExecutor();
    stock.setName("stock");
    stock.setThreadRenewalDelay(0);
    stock.start();
    executor.start();
    try {
      assertThat(attributesOf(executor)).isEqualTo(attributesOf(stock));
      assertThat(MBEANS.getMBeanInfo(executor.getObjectName()).getOperations()).isEmpty();
      MBEANS.setAttribute(executor.getObjectName(), new Attribute("daemon", false));
      assertThat(executor.isDaemon()).isFalse();
    } finally {
      stock.stop();
      stock.destroy();
    }
  }

  private static Map<String, Object> attributesOf(StandardThreadExecutor executor)
      throws JMException {
    Map<String, Object> attributes = new TreeMap<>();
    for (MBeanAttributeInfo info : MBEANS.getMBeanInfo(executor.getObjectName()).getAttributes()) {
      Object value = MBEANS.getAttribute(executor.getObjectName(), info.getName());
      boolean same = !Arrays.asList("name", "modelerType").contains(info.getName());
      attributes.put(info.getName(), List.of(info.isWritable(), same ? value : ""));
    }
    return attributes;
  }

  @Test
  void noClassNamesTheServletApi() throws Exception {
    Path classes =
        Path.of(EagerExecutor.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (Stream<Path> files = Files.walk(classes)) {
      assertThat(files.filter(Files::isRegularFile))
          .isNotEmpty()
          .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain("/servlet/"));
    }
  }
}
