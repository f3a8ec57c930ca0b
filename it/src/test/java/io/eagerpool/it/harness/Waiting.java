package io.eagerpool.it.harness;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;

/** Waits that guard against a hang. They are generous, and say nothing about speed. */
public final class Waiting {
  /** Shorter than the servers' own timeouts for idle clients, which could otherwise end a hang. */
  public static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("it.patience", 15));

  static final Duration STARTUP = PATIENCE.multipliedBy(6);

  private Waiting() {}

  public static ConditionFactory await() {
    return Awaitility.await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(10))
        .atMost(PATIENCE);
  }

  public static void eventually(ThrowingRunnable assertion) {
    await().untilAsserted(assertion);
  }

  public static <T> T result(Future<T> future) {
    return result(future, "A request");
  }

  static <T> T result(Future<T> future, String request) {
    try {
      return future.get(PATIENCE.toSeconds(), SECONDS);
    } catch (TimeoutException e) {
      throw new AssertionError(request + " got no answer within " + PATIENCE.toSeconds() + " s", e);
    } catch (ExecutionException | InterruptedException e) {
      throw new AssertionError(request + " failed: " + e, e);
    }
  }
}
