package io.eagerpool.engine;

import static io.eagerpool.settings.Setting.AUTO_SIZE;
import static io.eagerpool.settings.Setting.MAX_QUEUE_SIZE;
import static io.eagerpool.settings.Setting.MAX_QUEUE_TIME;
import static io.eagerpool.settings.Setting.MAX_THREADS;
import static io.eagerpool.settings.Setting.REJECTION_POLICY;
import static io.eagerpool.settings.Setting.THREAD_RENEWAL_DELAY;

import io.eagerpool.settings.Setting;
import io.eagerpool.settings.Settings;
import io.eagerpool.statistics.PoolState;
import io.eagerpool.statistics.Statistics;
import io.eagerpool.task.Rejection;
import io.eagerpool.task.StandardPolicy;
import io.eagerpool.task.TaskKind;
import io.eagerpool.task.TaskListener;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Joins the engine's parts into one pool, and turns settings into their limits. */
public final class Engine {
  /**
   * What is fixed for the life of a pool.
   *
   * @param server whether shed tasks go to a {@link Reserve} instead of the rejection policy
   * @param loader the context class loader of the pool's threads
   */
  public record Spec(
      String name,
      boolean server,
      @Nullable ThreadFactory threadFactory,
      @Nullable ClassLoader loader,
      List<TaskListener> listeners) {
    /** Returns a copy with another name. */
    public Spec named(String other) {
      return new Spec(other, server, threadFactory, loader, listeners);
    }
  }

  private final String name;
  private final Runnable onTidying;
  private final Spinner spinner = new Spinner();
  private final Keeper keeper = new Keeper();
  private final Keeper watcher = new Keeper();
  private final Dispatcher dispatcher = new Dispatcher(new Owner(), System::nanoTime);
  private final Ledger ledger = dispatcher.ledger;
  private final Turns turns = new Turns(dispatcher.census);
  private final Renewal renewal = new Renewal(dispatcher);
  private final Limiter limiter = new Limiter(dispatcher, keeper);
  private final CountDownLatch terminated = new CountDownLatch(1);
  private final ThreadSource threads;
  private final Staffing staffing;
  private final TaskRunner runner;
  private final Stopwatch stopwatch;
  private final ShedLog shedLog;
  private final Shedder shedder;
  private final @Nullable Reserve reserve;

  private volatile Settings settings;
  private volatile int leasedThreads;

  /**
   * Creates an engine, which has no thread until {@link #start}. The settings have no conflicts.
   */
  public Engine(Spec spec, Settings settings, Runnable onTidying) {
    Log.initialize();
    this.settings = settings;
    this.onTidying = onTidying;
    name = spec.name;
    threads = new ThreadSource(spec.threadFactory, spec.loader);
    staffing = new Staffing(name, dispatcher, keeper, () -> this.settings);
    runner = new TaskRunner(spec.listeners);
    stopwatch = new Stopwatch(runner, spinner, dispatcher.queue);
    shedLog = new ShedLog(name, spec.server ? "requests" : "tasks", () -> this.settings, keeper);
    reserve = spec.server ? new Reserve(name, spec.loader, () -> this.settings, shedLog) : null;
    shedder =
        new Shedder(
            dispatcher,
            reserve != null ? reserve : new PolicyDisposal(() -> this.settings, shedLog));
  }

  /**
   * Starts the service threads, or throws, and then the spare workers.
   *
   * @param timings where the timings of tasks go, or null to take none
   */
  public void start(@Nullable Timings timings) {
    stopwatch.reportTo(timings);
    applyLimits();
    if (reserve != null) {
      reserve.start();
    }
    keeper.start(
        newServiceThread(keeper, "keeper"),
        List.of(
            now -> shedder.expire(),
            limiter::tick,
            staffing::retryGrowth,
            now -> staffing.dismissIdle(),
            now -> renewal.takeTurn(now, nanos(THREAD_RENEWAL_DELAY)),
            shedLog::write));
    staffing.prestart();
  }

  /**
   * Runs chores until the pool ends, on a thread apart from the keeper. They may be slow, as with a
   * file or a thread dump, and no task expires late for it.
   */
  public void watch(List<Keeper.Chore> chores) {
    List<Keeper.Chore> all = new ArrayList<>(chores);
    all.add(now -> limiter.wakeIfBusy());
    watcher.start(newServiceThread(watcher, "monitor"), all);
  }

  /** Makes a daemon {@code eagerpool-<pool>-<job>}, which inherits nothing from its creator. */
  public Thread newServiceThread(Runnable body, String job) {
    return threads.newService(body, "eagerpool-" + name + "-" + job);
  }

  /** Runs a task, queues it, or sheds it or another. */
  public void execute(Runnable task, TaskKind kind) {
    place(task, kind, ledger.admit(kind));
  }

  /** As {@link #execute} for a new task, but first waits up to the given time for room. */
  public void execute(Runnable task, long nanos) throws InterruptedException {
    place(task, TaskKind.NEW, ledger.admitWithin(nanos));
  }

  private void place(Runnable task, TaskKind kind, @Nullable Rejection rejection) {
    Runnable maybeSample = stopwatch.sample(task);
    if (rejection == null) {
      dispatcher.dispatch(maybeSample, kind);
    } else {
      shedder.overflow(maybeSample, rejection);
    }
  }

  /** Runs a task only if a worker can start it now. */
  public boolean tryExecute(Runnable task) {
    return dispatcher.tryHandOff(stopwatch.sample(task));
  }

  /** Tells whether any new task is in the queue. */
  public boolean hasBacklog() {
    return ledger.hasBacklog();
  }

  /** Tells whether one more task would have to wait for another to end. */
  public boolean isSaturated() {
    return ledger.isSaturated();
  }

  /** Sheds a task without queueing it. */
  public void shed(Runnable task, Rejection reason) {
    shedder.refuse(task, reason);
  }

  /** Runs a server's plumbing on the reserve. No count includes it. */
  public void executeOnReserve(Runnable task) {
    Objects.requireNonNull(reserve, "only a server's pool has a reserve").runPlumbing(task);
  }

  /** Returns the threads of the workers that have begun to run. */
  public List<Thread> workers() {
    return dispatcher.workers().stream()
        .map(worker -> worker.thread)
        .filter(Objects::nonNull)
        .toList();
  }

  /** Returns what shows the engine's state to those who watch it. */
  public Gauges gauges() {
    return new Gauges(dispatcher, stopwatch);
  }

  /** Says why the limit on workers is what it is. */
  public String limitReason() {
    String moved = limiter.reason();
    if (moved != null) {
      return moved;
    }
    return leasedThreads == 0
        ? "maxThreads"
        : "maxThreads, less " + leasedThreads + " that the server keeps for itself";
  }

  /** Acts on new settings, which have no conflicts. */
  public synchronized void configure(Settings next) {
    Settings previous = settings;
    settings = next;
    if (ThreadSource.differ(previous, next)) {
      renewal.renewAtOnce();
    }
    applyLimits();
    staffing.restoreSpares();
  }

  /** Counts threads that the server keeps for itself against {@code maxThreads}. */
  public synchronized void setLeasedThreads(int leasedThreads) {
    this.leasedThreads = leasedThreads;
    configure(settings);
  }

  /** Makes a thread of the workers' kind, which the pool neither starts nor counts. */
  public Thread newThread(Runnable body) {
    return threads.newWorker(body, settings);
  }

  /** Replaces every present worker, at the pace of {@code threadRenewalDelay}. */
  public void renewThreads() {
    long delay = nanos(THREAD_RENEWAL_DELAY);
    if (delay == 0) {
      renewal.renewAtOnce();
    } else if (delay > 0) {
      renewal.renewInTurn(System.nanoTime(), delay);
      keeper.nudge();
    }
  }

  /** Returns the counts, in constant time and without a lock. */
  public Statistics statistics() {
    Census census = dispatcher.census;
    long reading = census.read();
    int queued = ledger.queued();
    // A peak is recorded a moment after its gauge, and never counts a thread that was refused.
    int peakThreads = Math.max(census.peakThreads(), Census.threads(reading));
    // Read each count before those that include it.
    long failed = ledger.failed();
    long completed = ledger.completed();
    long rejected = ledger.rejected();
    return new Statistics(
        Census.threads(reading),
        Census.busy(reading),
        Census.idle(reading),
        queued,
        peakThreads,
        Math.min(peakThreads, Math.max(census.peakBusy(), Census.busy(reading))),
        Math.min(peakThreads, Math.max(census.peakIdle(), Census.idle(reading))),
        Math.max(ledger.peakQueued(), queued),
        ledger.submitted(),
        completed,
        failed,
        rejected,
        shedLog.shedFull(),
        shedLog.shedTime(),
        renewal.count(),
        staffing.refusals());
  }

  /** Returns where the pool is in its life. */
  public PoolState state() {
    return dispatcher.state();
  }

  /** Moves to SHUTDOWN. */
  public void shutdown() {
    dispatcher.shutdown();
  }

  /** Moves to STOP, and returns the tasks that waited. */
  public List<Runnable> shutdownNow() {
    return dispatcher.shutdownNow();
  }

  /** Waits for TERMINATED. */
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return terminated.await(timeout, unit);
  }

  private void applyLimits() {
    long maxQueueTime = nanos(MAX_QUEUE_TIME);
    dispatcher.queue.setTimeLimit(maxQueueTime < 0 ? Backlog.NO_LIMIT : maxQueueTime);
    shedder.setEvictsOldest(settings.get(REJECTION_POLICY) == StandardPolicy.DISCARD_OLDEST);
    int ceiling = Math.max(1, settings.get(MAX_THREADS) - leasedThreads);
    limiter.configure(
        Math.min(ceiling, Census.MOST_WORKERS),
        settings.get(MAX_QUEUE_SIZE),
        settings.get(AUTO_SIZE));
    keeper.nudge();
  }

  /** Returns a duration setting in nanoseconds, negative if it is off. */
  private long nanos(Setting<Long> duration) {
    return TimeUnit.MILLISECONDS.toNanos(settings.get(duration));
  }

  private final class Owner implements Dispatcher.Owner {
    @Override
    public void startThread(Runnable body) {
      newThread(body).start();
      staffing.onStarted();
    }

    @Override
    public void onThreadRefused(Throwable cause) {
      staffing.onRefused(cause);
    }

    @Override
    public boolean runTask(Worker worker, Runnable task) {
      return stopwatch.run(worker, task);
    }

    @Override
    public void betweenTasks(Worker worker) {
      if (spinner.tasksAreLong()) {
        turns.giveWayIfDue(worker);
      }
    }

    @Override
    public boolean spinForTask() {
      return spinner.spin(dispatcher.queue);
    }

    @Override
    public void onSaturated() {
      limiter.wake();
      if (reserve == null) {
        return;
      }
      shedLog.recordSaturation();
      for (Runnable task; (task = dispatcher.queue.pollPlumbing()) != null; ) {
        try {
          reserve.runPlumbing(Stamped.unwrap(task));
        } catch (OutOfMemoryError lost) {
          TaskRunner.report(lost); // the caller's own task must not be lost with this one
          return;
        } finally {
          limiter.throughput.onDiverted();
          ledger.onCompleted(false);
          dispatcher.tryTerminate();
        }
      }
    }

    @Override
    public void onRenewed() {
      renewal.onRenewed();
    }

    @Override
    public void onTidying() {
      keeper.stop();
      watcher.stop();
      if (reserve != null) {
        reserve.shutdown();
      }
      Engine.this.onTidying.run();
      runner.tellTerminated();
      dispatcher.markTerminated();
      terminated.countDown();
    }
  }
}
