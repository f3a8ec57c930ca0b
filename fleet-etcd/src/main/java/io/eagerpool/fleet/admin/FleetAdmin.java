package io.eagerpool.fleet.admin;

import io.eagerpool.fleet.admin.Overview.Standing;
import io.eagerpool.fleet.etcd.Etcd;
import io.eagerpool.fleet.etcd.EtcdException;
import io.eagerpool.fleet.etcd.EtcdOptions;
import io.eagerpool.fleet.etcd.Ops;
import io.eagerpool.fleet.layout.Keys;
import io.eagerpool.options.OptionReader;
import io.etcd.jetcd.api.TxnRequest;
import io.etcd.jetcd.api.TxnResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** An operator's connection to one fleet. Its calls outlast the election of a new leader. */
public final class FleetAdmin implements AutoCloseable {
  /** The options, a part of a node's. */
  public static final List<String> OPTIONS =
      Stream.concat(EtcdOptions.NAMES.stream(), Keys.OPTIONS.stream()).toList();

  private static final Duration FIRST_POLL = Duration.ofMillis(20);
  private static final Duration SLOWEST_POLL = Duration.ofSeconds(1);

  private final Keys keys;
  private final Store store;

  /** Checks the options, or throws an {@code InvalidSettingsException}. It connects when used. */
  public FleetAdmin(Map<String, String> options) {
    var given = new OptionReader(options, OPTIONS);
    var etcd = new EtcdOptions(given, Path.of(""));
    keys = Keys.read(given);
    given.finish();
    store = new Store(new Etcd(etcd), keys);
  }

  /** Returns the fleet's keys. */
  public Keys keys() {
    return keys;
  }

  /** Reads the nodes and the settings. */
  public Overview overview() throws EtcdException {
    return Overview.of(keys, Ops.found(store.run(overviewRequest())));
  }

  /** As {@link #overview}, with one attempt, for a view that would rather be stale than late. */
  public Overview glance(Duration timeout) throws EtcdException {
    return Overview.of(keys, Ops.found(store.etcd.run(overviewRequest(), timeout)));
  }

  /** Reads the changes and the settings, on which a {@link Proposal} is based. */
  public History history() throws EtcdException {
    TxnResponse read = store.run(Ops.all(Ops.getAll(keys.settings()), Ops.getAll(keys.history())));
    return new History(keys, read.getHeader().getRevision(), Ops.found(read));
  }

  /** Stores a change at once, and returns its version. */
  public long commit(Proposal proposal) throws EtcdException, ConflictException {
    return store.commit(proposal, 0);
  }

  /**
   * Prepares a staged rollout of a change for the whole fleet.
   *
   * @param leaseTime how long the canaries keep the change if this process dies
   */
  public Trial begin(Proposal proposal, Duration leaseTime) throws EtcdException {
    return new Trial(store, proposal, leaseTime);
  }

  /**
   * Stops a rollout, whoever runs it, and its canaries go back. Returns false if it has gone on to
   * another stage, or ended, since the history was read.
   */
  public boolean stop(History.Past rollout) throws EtcdException {
    TxnRequest.Builder transaction = TxnRequest.newBuilder();
    rollout.differences().stream()
        .map(difference -> keys.rollouts() + difference.pool())
        .distinct()
        .forEach(
            key ->
                transaction
                    .addCompare(Ops.writtenAt(key, rollout.version()))
                    .addSuccess(Ops.delete(key)));
    return store.run(transaction.build()).getSucceeded();
  }

  /** Waits until each chosen pool has taken or refused its version, and returns how they stand. */
  public List<Standing> awaitReports(Predicate<Standing> chosen, Duration patience)
      throws EtcdException {
    long left = patience.toNanos();
    for (long pause = FIRST_POLL.toNanos(); ; pause = Math.min(2 * pause, SLOWEST_POLL.toNanos())) {
      List<Standing> standings = overview().standings().stream().filter(chosen).toList();
      if (left <= 0 || standings.stream().allMatch(each -> each.isCurrent() || each.hasRefused())) {
        return standings;
      }
      LockSupport.parkNanos(pause);
      left -= pause; // The time in which etcd is away is not the nodes' fault.
    }
  }

  @Override
  public void close() {
    store.etcd.close();
  }

  private TxnRequest overviewRequest() {
    return Ops.all(Ops.getAll(keys.settings()), Ops.getAll(keys.registrations()));
  }
}
