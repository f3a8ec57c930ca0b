package io.eagerpool.jetty;

import io.eagerpool.ServerPool;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.jetty.io.ManagedSelector;
import org.eclipse.jetty.util.thread.ExecutionStrategy;

/**
 * Gives each acceptor and selector a new thread of its own. On a worker, such a job would count as
 * busy for ever, and would keep whatever earlier requests had left in the thread.
 *
 * <p>One that is not recognised runs on a worker, as in Jetty's own pool, and the budget still
 * leaves a worker for requests.
 */
final class StandingJobs {
  private static final String ACCEPTOR = "org.eclipse.jetty.server.AbstractConnector$Acceptor";
  private static final FieldReader<ExecutionStrategy> STRATEGY =
      new FieldReader<>(ExecutionStrategy.class);

  private static final ClassValue<Boolean> IS_STANDING =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          // A selector's job is the method reference strategy::produce.
          return type.getName().equals(ACCEPTOR)
              || (type.isHidden()
                  && type.getNestHost() == ManagedSelector.class
                  && STRATEGY.isIn(type));
        }
      };

  private final ServerPool pool;
  private final Budget budget;
  private final Set<Thread> threads = new HashSet<>();
  private volatile int count;

  StandingJobs(ServerPool pool, Budget budget) {
    this.pool = pool;
    this.budget = budget;
  }

  /** Starts the job and returns true, if it is an acceptor or a selector. */
  boolean startIfStanding(Runnable job) {
    if (!IS_STANDING.get(job.getClass()) || !pool.isStarted()) {
      return false;
    }
    start(job, !job.getClass().getName().equals(ACCEPTOR));
    return true;
  }

  /** Starts a thread for a job, or throws. An acceptor names its thread itself. */
  Thread start(Runnable job, boolean selector) {
    Thread thread =
        pool.newThread(
            () -> {
              try {
                job.run();
              } finally {
                remove(Thread.currentThread());
              }
            });
    if (selector) {
      thread.setName(thread.getName() + "-selector");
    }
    add(thread);
    try {
      thread.start();
    } catch (Throwable refused) {
      remove(thread);
      throw refused;
    }
    return thread;
  }

  int count() {
    return count;
  }

  synchronized List<Thread> threads() {
    return List.copyOf(threads);
  }

  private synchronized void add(Thread thread) {
    threads.add(thread);
    // A selector that is handed over has two threads for a moment, which must cost no worker.
    publish(Math.min(threads.size(), Math.max(count, budget.getLeasedThreads())));
  }

  private synchronized void remove(Thread thread) {
    threads.remove(thread);
    publish(Math.min(threads.size(), count));
  }

  private void publish(int leased) {
    count = leased;
    pool.setLeasedThreads(leased);
  }
}
