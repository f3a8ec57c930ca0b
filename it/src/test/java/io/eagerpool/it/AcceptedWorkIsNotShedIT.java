package io.eagerpool.it;

import static io.eagerpool.it.harness.Protocol.HTTP1;
import static io.eagerpool.it.harness.Waiting.result;
import static org.assertj.core.api.Assertions.assertThat;

import io.eagerpool.it.app.NonBlocking;
import io.eagerpool.it.harness.Client;
import io.eagerpool.it.harness.Load;
import io.eagerpool.it.harness.Wire;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/** Accepted work waits on while new requests are shed for both limits. */
class AcceptedWorkIsNotShedIT extends AcceptedWork {
  @Override
  void overload() {
    holdAllWorkers(1);
    pool.reconfigure(Map.of("maxQueueSize", 0, "maxQueueTime", "100ms"));
  }

  @Override
  void endure(int events) {
    Client client = server.client(HTTP1);
    client.get("/app/hello?no-room").assertShed();
    pool.reconfigure(Map.of("maxQueueSize", -1));
    client.get("/app/hello?too-late").assertShed();
  }

  @Test
  void theRestOfAResponseIsWritten() throws Exception {
    Wire wire = server.wire(server.plainPort);
    wire.write(Wire.head("GET /app/download?download"));
    awaitEvents(List.of("download"));
    overload();

    var download = new FutureTask<>(wire::read);
    Load.THREADS.execute(download);

    endure(0);
    assertThat(download).isNotDone();
    control.releaseAll();
    assertThat(result(download).body().length()).isEqualTo(NonBlocking.DOWNLOAD_BYTES);
  }
}
