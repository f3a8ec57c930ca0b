package io.eagerpool.jetty;

import io.eagerpool.ServerPool;
import io.eagerpool.task.ReserveRun;
import java.io.Closeable;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** A parsed request in the queue. A worker handles it, or it is shed, or the pool stops. */
record WaitingRequest(
    JobRouter router,
    OverloadHandler handler,
    Request request,
    Response response,
    Callback callback)
    implements Runnable, Closeable {
  private static final long RETRY_SECONDS_AFTER_STOP = 1;

  @Override
  public void run() {
    router.onLeftQueue();
    ReserveRun shed = ServerPool.reserveRun();
    if (shed == null) {
      handler.resume(request, response, callback);
    } else {
      refuse(shed.shedRequest());
    }
  }

  @Override
  public void close() {
    router.onLeftQueue();
    refuse(RETRY_SECONDS_AFTER_STOP);
  }

  private void refuse(long retrySeconds) {
    try {
      OverloadHandler.refuse(request, response, callback, retrySeconds);
    } catch (RuntimeException failure) {
      callback.failed(failure);
    }
  }
}
