package io.eagerpool.tomcat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.catalina.LifecycleException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JolokiaListenerTest {
  private final JolokiaListener listener = new JolokiaListener();
  @AutoClose private TestServer server;
  @TempDir private static Path base;

  @BeforeEach
  void addListener() {
    server = new TestServer(base);
    server.tomcat.getServer().addLifecycleListener(listener);
    listener.setProperty("port", "0");
  }

  @Test
  void keepsAGeneratedPasswordInConfAcrossARestart() throws Exception {
    Path file = base.resolve("conf/eagerpool-jolokia.password");
    server.tomcat.start();
    String password = Files.readString(file);
    server.tomcat.stop();
    server.tomcat.start();
    assertThat(file).content().isNotBlank().isEqualTo(password);
  }

  @Test
  void looksForARelativePathUnderTheBaseAndStopsTheStartWithoutIt() throws Exception {
    listener.setProperty("passwordFile", "secret.txt");
    assertThatThrownBy(server.tomcat::start)
        .isInstanceOf(LifecycleException.class)
        .cause()
        .hasMessageContaining("passwordFile");
    Files.writeString(base.resolve("secret.txt"), "a long enough secret\n");
    server.tomcat.start();
    assertThat(server.tomcat.getServer().getStateName()).isEqualTo("STARTED");
  }
}
