package io.eagerpool.jetty;

import io.eagerpool.ServerPool;
import io.eagerpool.task.ReserveRun;
import io.eagerpool.task.TaskKind;
import java.io.Closeable;
import java.util.concurrent.RejectedExecutionException;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** A parsed request in the queue. A worker handles it, or it is shed, or the pool stops. */
record WaitingRequest(
    OverloadHandler handler, Request request, Response response, Callback callback)
    implements Runnable, Closeable {
  private static final long RETRY_SECONDS_AFTER_STOP = 1;

  void queueIn(ServerPool pool) {
    try {
      pool.execute(this, TaskKind.NEW);
    } catch (RejectedExecutionException stopped) {
      close();
    }
  }

  @Override
  public void run() {
    ReserveRun shed = ServerPool.reserveRun();
    if (shed == null) {
      handler.resume(request, response, callback);
    } else {
      refuse(shed.shedRequest());
    }
  }

  @Override
  public void close() {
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
