package io.eagerpool.it;

import static io.eagerpool.it.harness.Protocol.HTTP1;
import static io.eagerpool.it.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;

/** Accepted work enters a full queue, and passes earlier requests that would keep the worker. */
class AcceptedWorkGoesFirstIT extends AcceptedWork {
  private static final int QUEUE = 2;

  @Override
  void overload() {
    holdAllWorkers(1);
    awaitQueue(0);
    pool.reconfigure(Map.of("maxQueueSize", QUEUE));
    enqueue(server.client(HTTP1), "/app/hold", ids("earlier", QUEUE));
  }

  @Override
  void endure(int events) {
    eventually(() -> assertThat(pool.read("queueSize")).isGreaterThanOrEqualTo(QUEUE + events));
    server.client(HTTP1).get("/app/hello").assertShed();
  }
}
