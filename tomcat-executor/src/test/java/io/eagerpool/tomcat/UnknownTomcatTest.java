package io.eagerpool.tomcat;

import static io.eagerpool.tomcat.TestServer.reply;
import static io.eagerpool.tomcat.TestServer.until;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.nio.file.Path;
import java.util.Map;
import org.apache.catalina.connector.Connector;
import org.apache.coyote.http2.Http2Protocol;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Needs a JVM of its own, in which it alters a class of Tomcat's before anything loads it. */
class UnknownTomcatTest {
  @Test
  void saysSoOnceAndServesEveryRequestOnAWorker(@TempDir Path base) throws Exception {
    try (InputStream in = Http2Protocol.class.getResourceAsStream("StreamRunnable.class")) {
      String renamed = new String(in.readAllBytes(), ISO_8859_1).replace("event", "cause");
      MethodHandles.privateLookupIn(Http2Protocol.class, MethodHandles.lookup())
          .defineClass(renamed.getBytes(ISO_8859_1));
    }
    try (var warnings = new Warnings();
        var server = new TestServer(base)) {
      Connector connector = server.addConnector();
      server.addConnector();
      EagerExecutor executor = EagerExecutor.install(server.tomcat);
      executor.reconfigure(Map.of("maxThreads", 1, "maxQueueSize", 0));
      server.tomcat.start();
      server.hold(connector);
      var waiter = server.get(connector, "/");
      until(() -> executor.getQueueSize() == 1);
      server.release();

      assertThat(reply(waiter)).contains("HTTP/1.1 200", "Thread: tomcat-exec-");
      assertThat(warnings.messages)
          .singleElement()
          .asString()
          .contains("StreamRunnable.event", "maxQueueSize and maxQueueTime have no effect");
    }
  }
}
