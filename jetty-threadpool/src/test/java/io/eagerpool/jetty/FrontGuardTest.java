package io.eagerpool.jetty;

import static io.eagerpool.jetty.Rig.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.handler.ContextHandler;
import org.eclipse.jetty.util.component.AbstractLifeCycle;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FrontGuardTest {
  @RegisterExtension final Rig rig = new Rig();
  private final Server server = rig.server;

  @BeforeEach
  void queueNothing() {
    rig.pool.setMaxQueueSize(0);
  }

  @Test
  void theUsersHandlerIsFoundWhileRunningAndIsFirstAgainAfterTheStop() throws Exception {
    var context = new ContextHandler(rig.application(), "/");
    server.setHandler(context);

    server.start();
    assertThat(server.getDescendant(ContextHandler.class)).isSameAs(context);
    server.stop();

    assertThat(server.getHandler()).isSameAs(context);
    assertThat(context.isStopped()).isTrue();
  }

  @Test
  void theUsersHandlerKeepsItsPlaceInTheOrderOfStartingAndStopping() throws Exception {
    Handler handler = server.getHandler();
    List<Boolean> handlerRan = new ArrayList<>();
    server.addBean(
        new AbstractLifeCycle() {
          @Override
          protected void doStart() {
            handlerRan.add(handler.isRunning());
          }

          @Override
          protected void doStop() {
            handlerRan.add(handler.isRunning());
          }
        });

    server.start();
    server.stop();
    server.start();

    assertThat(handlerRan).containsExactly(true, true, true);
  }

  @Test
  void guardsAHandlerSetBetweenTwoRuns() throws Exception {
    server.start();
    server.stop();
    server.setHandler(rig.application());
    server.start();

    assertSheds();
  }

  @Test
  void guardsAHandlerSetWhileTheServerStarts() throws Exception {
    server.addBean(
        new AbstractLifeCycle() {
          @Override
          protected void doStart() {
            server.setHandler(rig.application());
          }
        });
    server.start();

    assertSheds();
  }

  @Test
  void guardsAHandlerSetLiveAndStopsTheOneItReplaces() throws Exception {
    Handler replaced = server.getHandler();
    server.setDynamic(true);
    server.start();
    Handler next = rig.application();

    server.setHandler(next);
    next.start();

    assertThat(replaced.isStopped()).isTrue();
    await(() -> server.getHandler() instanceof OverloadHandler);
    assertSheds();
    server.stop();
    assertThat(server.getHandler()).isSameAs(next);
  }

  @Test
  void guardsAServerWithNoHandler() throws Exception {
    server.setHandler((Handler) null);
    server.setDynamic(true); // or else the selector would answer, with no need of a worker
    server.start();

    rig.saturate();

    assertThat(rig.get("/")).isEqualTo(503);
  }

  private void assertSheds() throws Exception {
    rig.saturate();
    assertThat(rig.get("/")).isEqualTo(503);
    assertThat(rig.handled).isEmpty();
    rig.pool.setMaxQueueSize(1);
    rig.release();
    assertThat(rig.get("/")).isEqualTo(200);
  }
}
