package io.eagerpool.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.eagerpool.it.harness.Jdk;
import io.eagerpool.tuning.Tuner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class RecoveryTest extends FleetTestBase {
  @Test
  void aNodeRegistersAgainAfterLosingItsLease() {
    join("a");
    eventually(() -> assertThat(listed()).containsExactly("a"));
    long lease = number("Lease", root + "nodes/");

    etcd.ctl("lease", "revoke", Long.toHexString(lease));

    eventually(() -> assertThat(number("Lease", root + "nodes/")).isNotIn(0L, lease));
  }

  @Test
  void aNodeWhoseWatchFallsSilentCatchesUpPastACompaction() throws IOException {
    var relay = own(new Relay(etcd.endpoint(0)));
    Tuner pool = join(builder("a").endpoints(relay.endpoint()));

    relay.loseAllReplies(true);
    etcd.put(httpKey, "maxThreads=300");
    etcd.put(httpKey, "maxThreads=400");
    etcd.ctl("compact", String.valueOf(number("ModRevision", httpKey)));
    assertThat(maxThreads(pool)).isEqualTo(200);
    relay.loseAllReplies(false);

    awaitMaxThreads(pool, 400);
    etcd.put(httpKey, "maxThreads=500");
    awaitMaxThreads(pool, 500);
  }

  @Test
  void aNodeFollowsTheFleetAgainAfterAFullHeap() throws Exception {
    String[] arguments = {
      "-Xmx32m",
      "-XX:+UseSerialGC",
      "-XX:TieredStopAtLevel=1",
      "-cp",
      Jdk.CLASS_PATH,
      FullHeapNode.class.getName(),
      etcd.endpoints(),
      application
    };
    var node = new FutureTask<>(() -> Jdk.java(arguments));
    new Thread(node).start();

    for (int threads = 300; !node.isDone(); threads++) {
      etcd.put(httpKey, "maxThreads=" + threads);
    }

    assertThat(node.get().code()).withFailMessage(node.get().output()).isZero();
  }

  @Test
  void aNodeStartsWithoutWaitingLongForASilentEtcd() throws IOException {
    etcd.put(httpKey, "maxThreads=400");
    var relay = own(new Relay(etcd.endpoint(0)));
    relay.loseAllReplies(true);

    Tuner pool = join(builder("a").endpoints(relay.endpoint()).set("startWait", "100ms"));

    assertThat(maxThreads(pool)).isEqualTo(200);
    assertThat(logged("did not answer within startWait")).hasSize(1);
    relay.loseAllReplies(false);
    awaitMaxThreads(pool, 400);
  }

  @Test
  void aMemberThatIsDownDoesNotKeepANewNodeFromItsSettings() {
    etcd.put(httpKey, "maxThreads=400");
    String down = "127.0.0.1:" + EtcdCluster.freePort();

    for (int i = 0; i < 4; i++) { // since each starts at a random member
      assertThat(maxThreads(join(builder("n" + i).endpoints(down, etcd.endpoint(0)))))
          .isEqualTo(400);
    }
  }

  @Test
  void nodesOutlastAStopOfEveryMemberAndFollowARestoredBackup() throws IOException {
    etcd.put(httpKey, "maxThreads=300");
    Path backup = etcd.snapshot();
    Tuner running = join("a");
    for (int threads = 391; threads <= 400; threads++) {
      etcd.put(httpKey, "maxThreads=" + threads);
    }
    awaitMaxThreads(running, 400);
    log.clear();

    etcd.stopAll();
    Tuner started = join("b"); // at once, though it may wait a minute for an etcd that is slow

    eventually(() -> assertThat(logged("Out of touch")).hasSize(2));
    assertThat(maxThreads(running)).isEqualTo(400);
    assertThat(maxThreads(started)).isEqualTo(200);
    assertThat(logged("startWait")).isEmpty();

    etcd.restore(backup);
    awaitMaxThreads(running, 300);
    awaitMaxThreads(started, 300);
    assertThat(logged("etcd went back from revision")).hasSize(1);
    assertThat(logged("Out of touch")).hasSize(2);
    eventually(() -> assertThat(listed()).containsExactly("a", "b"));
    etcd.put(httpKey, "maxThreads=500");
    awaitMaxThreads(running, 500);
  }

  /** Returns a field of the first key under a prefix, or 0. */
  private long number(String field, String prefix) {
    Matcher found =
        Pattern.compile('"' + field + "\" : (\\d+)")
            .matcher(etcd.ctl("get", "--prefix", prefix, "--write-out=fields"));
    return found.find() ? Long.parseLong(found.group(1)) : 0;
  }
}
