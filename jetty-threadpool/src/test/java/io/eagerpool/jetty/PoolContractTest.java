package io.eagerpool.jetty;

import static io.eagerpool.jetty.Rig.await;
import static io.eagerpool.jetty.Rig.threadsNamed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eagerpool.settings.InvalidSettingsException;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jetty.JettyServerThreadPoolMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javax.management.Attribute;
import javax.management.ObjectName;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What Jetty and its tools expect of a pool's settings, gauges and budget. */
class PoolContractTest {
  @RegisterExtension final Rig rig = new Rig();
  private final EagerThreadPool pool = rig.pool;

  @Test
  void runsOnTheJettyThatTheBuildNames() {
    assertThat(Server.getVersion()).startsWith(System.getProperty("expected.jetty", "12."));
  }

  @Test
  void hasJettysDefaults() {
    var fresh = new EagerThreadPool();

    assertThat(fresh.getMaxThreads()).isEqualTo(200);
    assertThat(fresh.getMinThreads()).isEqualTo(8);
    assertThat(fresh.getIdleTimeout()).isEqualTo(60_000);
    assertThat(fresh.getStopTimeout()).isEqualTo(5000);
    assertThat(fresh.isDaemon()).isFalse();
    assertThat(new EagerThreadPool(3).getMinThreads()).isEqualTo(3);
  }

  @Test
  void settersAndPropertiesAreOneSetOfSettings() {
    pool.setMinThreads(30);
    pool.setProperty("maxThreads", "40");
    pool.setProperty("maxQueueTime", "2s");
    pool.setMaxQueueSize(7);
    pool.setIdleTimeout(0);
    pool.setThreadsPriority(3);
    pool.setDaemon(true);

    assertThat(pool.getMaxThreads()).isEqualTo(40);
    assertThat(pool.getMaxQueueTime()).isEqualTo(2000);
    assertThat(pool.settings().toMap())
        .containsAllEntriesOf(
            Map.of(
                "minSpareThreads",
                30,
                "maxQueueSize",
                7,
                "maxIdleTime",
                -1L,
                "threadPriority",
                3,
                "daemon",
                true,
                "namePrefix",
                "rig-"));
  }

  @Test
  void refusesBadSettingsAndKeepsTheOldOnes() throws Exception {
    pool.setMinThreads(2);
    rig.server.start();
    Map<String, Object> before = pool.settings().toMap();

    assertThatThrownBy(() -> pool.setProperty("maxQueuSize", "5"))
        .hasMessageContaining("did you mean maxQueueSize");
    assertThatThrownBy(() -> pool.setProperty("maxThreads", null)).hasMessageContaining("no value");
    assertThatThrownBy(() -> pool.setMinThreads(9)).hasMessageContaining("above maxThreads");
    assertThatThrownBy(() -> pool.setProperty("rejectionPolicy", "caller-runs"))
        .hasMessageContaining("cannot be used on a server");
    assertThatThrownBy(() -> pool.setVirtualThreadsExecutor(Runnable::run))
        .hasMessageContaining("virtual threads");
    assertThatThrownBy(() -> pool.setThreadPoolBudget(null)).hasMessageContaining("budget");
    assertThatThrownBy(() -> pool.setName("other")).hasMessageContaining("started");

    assertThat(pool.settings().toMap()).isEqualTo(before);
  }

  @Test
  void refusesToStartWithNoWorkerLeftAndNamesTheLeastForAllConnectors() throws Exception {
    rig.server.addConnector(rig.newConnector(new HttpConnectionFactory()));
    pool.setMaxThreads(2);

    assertThatThrownBy(rig.server::start).hasMessageContaining("use at least 5");

    rig.server.stop();
    pool.setMaxThreads(5);
    rig.server.start();
    assertThat(rig.get("/")).isEqualTo(200);
  }

  @Test
  void refusesALiveMaximumThatLeavesNoWorker() throws Exception {
    rig.server.start();
    var name = new ObjectName("eagerpool:type=Pool,name=rig");

    assertThatThrownBy(() -> pool.setMaxThreads(2))
        .isInstanceOf(InvalidSettingsException.class)
        .hasMessageContaining("use at least 3");
    assertThatThrownBy(
            () ->
                ManagementFactory.getPlatformMBeanServer()
                    .setAttribute(name, new Attribute("maxThreads", 2)))
        .rootCause()
        .hasMessageContaining("use at least 3");
    assertThat(pool.getMaxThreads()).isEqualTo(4);

    pool.setMaxThreads(3);
    assertThat(rig.get("/")).isEqualTo(200);
  }

  @Test
  void aConnectorAddedLiveTakesItsThreadsAndGivesThemBack() throws Exception {
    rig.server.start();
    ServerConnector extra = rig.newConnector(new HttpConnectionFactory());
    rig.server.addConnector(extra);
    assertThatThrownBy(extra::start).hasMessageContaining("use at least 5");

    pool.setMaxThreads(6);
    extra.start();
    rig.saturate();
    await(() -> threadsNamed("-acceptor-").size() == 2);
    assertThat(threadsNamed("-selector")).hasSize(2);
    Rig.write(rig.connect(extra), Rig.request("/waits"));
    rig.awaitWaiting(1);
    var waiter = rig.send("/also");
    rig.awaitWaiting(2);

    extra.stop();
    rig.server.removeConnector(extra);

    assertThat(Rig.status(waiter)).isEqualTo(200);
    assertThat(pool.getLeasedThreads()).isEqualTo(2);
  }

  @Test
  void acceptorsAndSelectorsAreNotBusy() throws Exception {
    rig.server.start();

    await(() -> pool.getIdleThreads() == Rig.WORKERS);
    assertThat(pool.getBusyThreads()).isZero();
    assertThat(pool.getUtilizationRate()).isZero();
    assertThat(pool.getThreads()).isEqualTo(4);
    assertThat(pool.statistics().submittedTasks()).isZero();
  }

  @Test
  void micrometerReadsTheRightValues() throws Exception {
    pool.setMaxThreads(400);
    rig.server.start();
    var registry = new SimpleMeterRegistry();
    try (var metrics = new JettyServerThreadPoolMetrics(pool, Tags.empty())) {
      metrics.bindTo(registry);
      for (int i = 0; i < 7; i++) {
        rig.send("/hold");
      }
      await(() -> rig.handled.size() == 7 && gauge(registry, "busy") == 7);
      assertThat(gauge(registry, "config.max")).isEqualTo(400);
      assertThat(gauge(registry, "config.min")).isEqualTo(8);

      pool.setMaxThreads(9);
      await(() -> gauge(registry, "idle") == 0);
      rig.send("/");
      rig.awaitWaiting(1);
      assertThat(gauge(registry, "jobs")).isEqualTo(1);
      assertThat(gauge(registry, "current")).isEqualTo(9);
    }
  }

  @Test
  void isLowOnThreadsOnlyWhileFewAreLeft() throws Exception {
    rig.server.start();
    assertThat(pool.isLowOnThreads()).isFalse();

    rig.saturate();
    assertThat(pool.isLowOnThreads()).isTrue();

    pool.setMaxThreads(Integer.MAX_VALUE);
    assertThat(pool.isLowOnThreads()).isFalse();
  }

  @Test
  void dumpsItsSettingsAndEveryThread() throws Exception {
    rig.server.start();
    rig.saturate();
    await(() -> !threadsNamed("-acceptor-").isEmpty());

    assertThat(rig.server.dump())
        .contains("EagerThreadPool[rig]", "busy=2", "maxQueueTime=-1", "threads size=4")
        .contains("-selector", "-acceptor-")
        .doesNotContain("Thread.run");
    pool.setDetailedDump(true);
    await(() -> pool.dump().contains("Rig.hold"));
  }

  @Test
  void dumpsAndInterruptsAThreadByItsId() throws Exception {
    rig.server.start();
    rig.send("/hold");
    await(() -> !rig.handlers.isEmpty());
    long id = ThreadDump.idOf(rig.handlers.get(0));

    await(() -> pool.dumpThread(id).contains("Rig.hold"));
    assertThat(pool.interruptThread(id)).isTrue();
    assertThat(pool.interruptThread(-1)).isFalse();
    await(() -> pool.getBusyThreads() == 0);
  }

  @Test
  void servesAnHttpClientOfItsOwnOrSharedWithTheServer() throws Exception {
    pool.setMaxThreads(20);
    rig.server.start();
    var own = new EagerThreadPool(20);
    own.setName("client");

    for (EagerThreadPool executor : new EagerThreadPool[] {own, pool}) {
      var client = new HttpClient();
      client.setExecutor(executor);
      client.start();
      try {
        assertThat(client.GET(rig.server.getURI()).getStatus()).isEqualTo(200);
        await(() -> executor.getBusyThreads() == 0);
      } finally {
        client.stop();
      }
    }

    assertThat(own.isStopped()).isTrue();
    assertThat(pool.isRunning()).isTrue();
    assertThat(pool.getLeasedThreads()).isEqualTo(2);
  }

  @Test
  void aJobThatThrowsCostsNoWorker() throws Exception {
    pool.start();
    pool.execute(
        () -> {
          throw new AssertionError("as the test asked");
        });

    assertThat(CompletableFuture.supplyAsync(() -> 1, pool)).succeedsWithin(Rig.PATIENCE);
    await(() -> pool.statistics().failedTasks() == 1);
    assertThat(pool.getThreads()).isEqualTo(4);
  }

  private static int gauge(SimpleMeterRegistry registry, String name) {
    return (int) registry.get("jetty.threads." + name).gauge().value();
  }
}
