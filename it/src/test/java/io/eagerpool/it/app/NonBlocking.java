package io.eagerpool.it.app;

import io.eagerpool.it.host.Probe;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import java.io.IOException;

/** Reads and writes that hold no thread while they wait for the client. */
public final class NonBlocking {
  /** More than the sockets can buffer, so a client that does not read stalls the writer. */
  public static final int DOWNLOAD_BYTES = 16 << 20;

  private NonBlocking() {}

  /** Answers with the size of the request's body. */
  static void upload(AsyncContext async, String id) throws IOException {
    async.setTimeout(0);
    ServletInputStream in = async.getRequest().getInputStream();
    in.setReadListener(
        new ReadListener() {
          private final byte[] buffer = new byte[8192];
          private long total;

          @Override
          public void onDataAvailable() throws IOException {
            Probe.ran(null);
            while (!in.isFinished() && in.isReady()) {
              total += Math.max(0, in.read(buffer));
            }
          }

          @Override
          public void onAllDataRead() throws IOException {
            Probe.ran(id + " resumed");
            async.getResponse().getWriter().print(total);
            async.complete();
          }

          @Override
          public void onError(Throwable failure) {
            Probe.ran(id + " failed");
            async.complete();
          }
        });
  }

  static void download(AsyncContext async, String id) throws IOException {
    async.setTimeout(0);
    async.getResponse().setContentLength(DOWNLOAD_BYTES);
    ServletOutputStream out = async.getResponse().getOutputStream();
    out.setWriteListener(
        new WriteListener() {
          private final byte[] chunk = new byte[32 << 10];
          private int written;

          @Override
          public void onWritePossible() throws IOException {
            Probe.ran(null);
            while (out.isReady()) {
              if (written == DOWNLOAD_BYTES) {
                async.complete();
                return;
              }
              out.write(chunk);
              written += chunk.length;
            }
          }

          @Override
          public void onError(Throwable failure) {
            Probe.ran(id + " failed");
            async.complete();
          }
        });
  }
}
