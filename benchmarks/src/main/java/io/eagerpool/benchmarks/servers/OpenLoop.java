package io.eagerpool.benchmarks.servers;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.util.Timeout;

/**
 * Clients that each send one request when it is due, whatever became of the others, and give up
 * after a second. Latency counts from when the request was due, so a late send cannot hide a delay.
 */
final class OpenLoop implements AutoCloseable {
  static final int PATIENCE_MILLIS = 1_000;
  private static final int MOST_CONNECTIONS = 5_000;

  /** A request, due so many seconds into a load. */
  record Call(double second, String url) {}

  /** The status is 0 if no answer came in time. */
  record Answer(Call call, int status, double millis, String body) {}

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final CloseableHttpClient client =
      HttpClients.custom()
          .disableAutomaticRetries()
          .disableCookieManagement()
          .disableContentCompression()
          .setDefaultRequestConfig(
              RequestConfig.custom()
                  .setResponseTimeout(Timeout.ofMilliseconds(PATIENCE_MILLIS))
                  .build())
          .setConnectionManager(
              PoolingHttpClientConnectionManagerBuilder.create()
                  .setMaxConnTotal(MOST_CONNECTIONS)
                  .setMaxConnPerRoute(MOST_CONNECTIONS)
                  .build())
          .build();

  /** Sends calls, which are in order of time, and waits for every outcome. */
  List<Answer> run(List<Call> calls) {
    long start = System.nanoTime();
    List<CompletableFuture<Answer>> answers = new ArrayList<>();
    for (Call call : calls) {
      long due = start + (long) (call.second * 1e9);
      while (System.nanoTime() - due < 0) {
        LockSupport.parkNanos(due - System.nanoTime());
      }
      answers.add(CompletableFuture.supplyAsync(() -> send(call, due), threads));
    }
    return answers.stream().map(CompletableFuture::join).toList();
  }

  private Answer send(Call call, long due) {
    try {
      return client.execute(
          new HttpGet(call.url),
          response -> {
            String body = EntityUtils.toString(response.getEntity());
            double millis = (System.nanoTime() - due) / 1e6;
            return new Answer(
                call, millis > PATIENCE_MILLIS ? 0 : response.getCode(), millis, body);
          });
    } catch (IOException unanswered) {
      return new Answer(call, 0, Double.NaN, "");
    }
  }

  @Override
  public void close() throws IOException {
    threads.shutdownNow();
    client.close();
  }
}
