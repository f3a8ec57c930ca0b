package io.eagerpool.jetty;

import static io.eagerpool.jetty.Rig.PATIENCE;
import static io.eagerpool.jetty.Rig.await;
import static io.eagerpool.jetty.Rig.threadsNamed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Closeable;
import java.lang.management.ManagementFactory;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import javax.management.ObjectName;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.util.component.LifeCycle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LifeCycleTest {
  @RegisterExtension final Rig rig = new Rig();
  private final EagerThreadPool pool = rig.pool;
  private final List<String> events = new CopyOnWriteArrayList<>();

  private final class Job implements Runnable, Closeable {
    @Override
    public void run() {
      events.add("ran");
    }

    @Override
    public void close() {
      events.add("closed");
    }
  }

  @Test
  void refusesJobsUnlessItRuns() throws Exception {
    assertThatThrownBy(() -> pool.execute(new Job()))
        .isInstanceOf(RejectedExecutionException.class);
    pool.start();
    pool.stop();

    assertThatThrownBy(() -> pool.execute(new Job()))
        .isInstanceOf(RejectedExecutionException.class);
    assertThat(pool.tryExecute(new Job())).isFalse();
  }

  @Test
  void joinBlocksUntilTheStop() throws Exception {
    rig.server.start();
    var joined =
        new FutureTask<>(
            () -> {
              rig.server.join();
              return pool.isStopped();
            });
    var joiner = new Thread(joined);
    joiner.start();
    await(() -> joiner.getState() == Thread.State.WAITING);

    rig.server.stop();

    assertThat(joined).succeedsWithin(PATIENCE).isEqualTo(true);
  }

  @Test
  void stopLetsJobsFinishWithoutAnInterrupt() throws Exception {
    pool.setMaxThreads(1);
    pool.setStopTimeout(2 * PATIENCE.toMillis());
    pool.start();
    pool.execute(
        () -> {
          await(pool::isStopping);
          events.add("interrupted " + Thread.currentThread().isInterrupted());
        });
    pool.execute(new Job());

    pool.stop();

    assertThat(events).containsExactly("interrupted false", "ran");
  }

  @Test
  void stopInterruptsWhatHangsAndClosesWhatWaits() throws Exception {
    pool.setStopTimeout(200);
    pool.setMaxThreads(Rig.WORKERS);
    pool.start();
    rig.saturate();
    pool.execute(new Job());

    pool.stop();

    assertThat(events).containsExactly("closed");
    await(() -> threadsNamed("rig-").isEmpty());
  }

  @Test
  void stopGivesUpOnAJobThatIgnoresInterrupts() throws Exception {
    var stubborn = new Semaphore(0);
    pool.setStopTimeout(100);
    pool.start();
    pool.execute(stubborn::acquireUninterruptibly);
    await(stubborn::hasQueuedThreads);
    try {
      pool.stop();
      pool.start();

      assertThat(pool.getBusyThreads()).isZero();
      assertThat(stubborn.hasQueuedThreads()).isTrue();
    } finally {
      stubborn.release();
    }
  }

  @Test
  void aJobCanStopItsOwnServerWithoutWaitingForItself() throws Exception {
    pool.setStopTimeout(10 * PATIENCE.toMillis());
    rig.server.start();

    var interrupted =
        CompletableFuture.supplyAsync(
            () -> {
              LifeCycle.stop(rig.server);
              return Thread.currentThread().isInterrupted();
            },
            pool);

    assertThat(interrupted).succeedsWithin(PATIENCE).isEqualTo(false);
  }

  @Test
  void theServerPassesItsGraceOn() throws Exception {
    rig.server.setStopTimeout(60_000);
    rig.server.start();

    rig.server.stop();

    assertThat(pool.getStopTimeout()).isGreaterThan(30_000);
  }

  @Test
  void restartsWithItsLiveSettingsAndLeavesNothingBetween() throws Exception {
    var name = new ObjectName("eagerpool:type=Pool,name=rig");
    var mbeans = ManagementFactory.getPlatformMBeanServer();
    rig.server.start();
    pool.setMaxQueueSize(3);
    int beans = rig.server.getBeans().size();

    for (int round = 0; round < 3; round++) {
      rig.server.stop();
      assertThat(mbeans.isRegistered(name)).isFalse();
      await(() -> threadsNamed("rig-").isEmpty());

      rig.server.start();
      assertThat(rig.get("/")).isEqualTo(200);
      assertThat(mbeans.getAttribute(name, "maxQueueSize")).isEqualTo(3);
      assertThat(pool.getThreads()).isEqualTo(4);
      assertThat(rig.server.getBeans()).hasSize(beans);
    }
  }

  @Test
  void theBridgeStartsAndStopsWithTheServerAndAnswersWhileItIsSaturated() throws Exception {
    var bridge = new JolokiaBean();
    bridge.setProperty("port", "0");
    bridge.setProperty("password", "a password for this test");
    rig.server.addBean(bridge);
    rig.server.start();
    rig.saturate();
    int port = bridge.getPort();
    var client = new HttpClient();
    client.start();
    try {
      byte[] login = "admin:a password for this test".getBytes(UTF_8);
      String reply =
          client
              .newRequest(
                  URI.create(bridge.getUrl() + "read/eagerpool:type=Pool,name=rig/busyThreads"))
              .headers(
                  h -> h.put("Authorization", "Basic " + Base64.getEncoder().encodeToString(login)))
              .send()
              .getContentAsString();
      assertThat(reply).contains("\"value\":2");
    } finally {
      client.stop();
    }
    assertThatThrownBy(() -> bridge.setProperty("port", "1")).hasMessageContaining("while it runs");

    rig.release();
    rig.server.stop();

    assertThat(bridge.getPort()).isEqualTo(-1);
    assertThatThrownBy(() -> new Socket(InetAddress.getLoopbackAddress(), port).close())
        .isInstanceOf(ConnectException.class);
  }

  @Test
  void aMisspeltOptionOfTheBridgeFailsTheStart() {
    var bridge = new JolokiaBean();
    bridge.setProperty("pasword", "secret");
    rig.server.addBean(bridge);

    assertThatThrownBy(rig.server::start).hasMessageContaining("did you mean password");
    await(() -> threadsNamed("rig-").isEmpty());
  }
}
