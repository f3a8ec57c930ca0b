package io.eagerpool.jetty;

import static io.eagerpool.jetty.Rig.await;
import static io.eagerpool.jetty.Rig.threadsNamed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.ref.WeakReference;
import java.net.Socket;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.handler.ContextHandler;
import org.eclipse.jetty.server.handler.ContextHandlerCollection;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.Invocable.InvocationType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RenewalTest {
  /** What a leaking application does: it leaves its class loader in each thread that it runs on. */
  private static final ThreadLocal<ClassLoader> LEAK = new InheritableThreadLocal<>();

  private static final List<Thread> TAINTED = new CopyOnWriteArrayList<>();

  @RegisterExtension final Rig rig = new Rig();
  private final ContextHandlerCollection contexts = new ContextHandlerCollection();

  public static final class LeakingServlet extends jakarta.servlet.GenericServlet {
    @Override
    public void service(jakarta.servlet.ServletRequest in, jakarta.servlet.ServletResponse out) {
      leak();
    }
  }

  private static final class CoreHandler extends Handler.Abstract {
    CoreHandler(InvocationType type) {
      super(type);
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
      leak();
      callback.succeeded();
      return true;
    }
  }

  static Stream<String> environments() {
    return Server.getVersion().startsWith("12.0.")
        ? Stream.of("core", "ee9", "ee10")
        : Stream.of("core", "ee9", "ee10", "ee11");
  }

  @BeforeEach
  void useContexts() {
    TAINTED.clear();
    rig.server.setHandler(contexts);
  }

  @ParameterizedTest
  @MethodSource("environments")
  void aContextThatStartedWithTheServerIsCollected(String environment) throws Exception {
    var loader = deploy(environment);
    rig.server.start();

    useAndUndeploy(loader);
  }

  @ParameterizedTest
  @MethodSource("environments")
  void contextsDeployedLaterAreCollected(String environment) throws Exception {
    rig.server.start();

    useAndUndeploy(deploy(environment));
    useAndUndeploy(deploy(environment));
  }

  @ParameterizedTest
  @MethodSource("environments")
  void eachStopOfAContextThatRestartsRenews(String environment) throws Exception {
    rig.server.start();
    rig.server.stop();
    deploy(environment);
    rig.server.start();
    Handler context = contexts.getHandlers().get(0);

    for (int round = 0; round < 3; round++) {
      use();
      context.stop();
      awaitRenewal();
      context.start();
    }
  }

  @Test
  void aContextInACollectionAddedLaterIsWatched() throws Exception {
    rig.server.start();
    var later = new ContextHandlerCollection();
    contexts.addHandler(later);
    contexts.manage(later);
    later.start();
    Handler context = newContext("core", new URLClassLoader(new URL[0]));
    later.addHandler(context);
    context.start();
    contexts.mapContexts();
    use();

    context.stop();

    awaitRenewal();
  }

  @Test
  void aSelectorThatRanTheApplicationIsRenewedOnAQuietServerAndKeepsItsConnections()
      throws Exception {
    var context = new ContextHandler(new CoreHandler(InvocationType.NON_BLOCKING), "/app");
    rig.server.setHandler(context);
    rig.server.start();
    Socket open = rig.send("/app/");
    assertThat(Rig.status(open)).isEqualTo(200);
    assertThat(TAINTED.get(0).getName()).endsWith("-selector");

    context.stop();

    awaitRenewal();
    context.start();
    assertThat(Rig.status(Rig.write(open, Rig.request("/app/")))).isEqualTo(200);
    assertThat(threadsNamed("-selector")).hasSize(1);
  }

  @Test
  void aStormOfRenewalsLosesNoRequestAndRunsNoneOnASelector() throws Exception {
    rig.server.setHandler(rig.application());
    rig.server.start();
    Socket open = rig.connect(rig.connector);

    for (int i = 0; i < 200; i++) {
      rig.pool.renewThreads();
      rig.pool.renewThreads();
      assertThat(Rig.status(Rig.write(open, Rig.request("/")))).isEqualTo(200);
    }

    assertThat(rig.handlers).noneMatch(thread -> thread.getName().contains("selector"));
    await(() -> threadsNamed("-selector").size() == 1 && rig.pool.getThreads() == 4);
  }

  @Test
  void aContextThatFailsToStartOnAWorkerRenewsIt() throws Exception {
    rig.server.start();
    var failing =
        new ContextHandler("/app") {
          @Override
          protected void doStart() {
            leak();
            throw new IllegalStateException("as the test asked");
          }
        };
    contexts.addHandler(failing);

    var start = CompletableFuture.runAsync(() -> LifeCycle.start(failing), rig.pool);

    assertThatThrownBy(start::join).hasRootCauseMessage("as the test asked");
    awaitRenewal();
  }

  @Test
  void aPoolThatOutlivesItsServerIsRenewed() throws Exception {
    rig.pool.start();
    deploy("ee10");
    rig.server.start();
    use();

    rig.server.stop();

    awaitRenewal();
    assertThat(rig.pool.isRunning()).isTrue();
  }

  @Test
  void aNegativeDelayTurnsRenewalOff() throws Exception {
    rig.pool.setProperty("threadRenewalDelay", "-1");
    deploy("core");
    rig.server.start();
    List<Thread> selector = threadsNamed("-selector");

    rig.pool.renewThreads();
    use();

    assertThat(threadsNamed("-selector")).isEqualTo(selector);
    assertThat(rig.pool.statistics().renewedThreads()).isZero();
  }

  private static void leak() {
    LEAK.set(Thread.currentThread().getContextClassLoader());
    TAINTED.add(Thread.currentThread());
  }

  private WeakReference<ClassLoader> deploy(String environment) throws Exception {
    ClassLoader loader = new URLClassLoader(new URL[0], getClass().getClassLoader());
    Handler context = newContext(environment, loader);
    contexts.addHandler(context);
    if (contexts.isRunning()) {
      contexts.manage(context);
      context.start();
    }
    return new WeakReference<>(loader);
  }

  private void use() throws Exception {
    for (int i = 0; i < 4; i++) {
      assertThat(rig.get("/app/")).isEqualTo(200);
    }
  }

  private void useAndUndeploy(WeakReference<ClassLoader> loader) throws Exception {
    use();
    contexts.removeHandler(contexts.getHandlers().get(0));
    awaitRenewal();
    await(
        () -> {
          System.gc();
          return loader.get() == null;
        });
  }

  private static void awaitRenewal() {
    assertThat(TAINTED).isNotEmpty();
    await(() -> TAINTED.stream().noneMatch(Thread::isAlive));
    TAINTED.clear();
  }

  /** Uses reflection, because the environments share no type and 12.0 has no ee11. */
  private static Handler newContext(String environment, ClassLoader loader) throws Exception {
    if (environment.equals("core")) {
      var context = new ContextHandler(new CoreHandler(InvocationType.BLOCKING), "/app");
      context.setClassLoader(loader);
      return context;
    }
    Class<?> type =
        Class.forName("org.eclipse.jetty." + environment + ".servlet.ServletContextHandler");
    Object context = type.getConstructor().newInstance();
    type.getMethod("setContextPath", String.class).invoke(context, "/app");
    type.getMethod("setClassLoader", ClassLoader.class).invoke(context, loader);
    type.getMethod("addServlet", Class.class, String.class)
        .invoke(context, LeakingServlet.class, "/*");
    return (Handler) (context instanceof Supplier<?> wrapper ? wrapper.get() : context);
  }
}
