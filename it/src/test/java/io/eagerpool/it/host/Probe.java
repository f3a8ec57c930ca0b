package io.eagerpool.it.host;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * What the test application reports to, and waits on. The server's class loader holds it, so it
 * outlives a redeployment.
 */
public final class Probe {
  static final Queue<String> EVENTS = new ConcurrentLinkedQueue<>();
  static final Set<String> THREADS = ConcurrentHashMap.newKeySet();

  private static final Map<String, WeakReference<ClassLoader>> LOADERS = new ConcurrentHashMap<>();
  private static final Map<String, CompletableFuture<Void>> GATES = new ConcurrentHashMap<>();
  private static volatile boolean allOpen;

  private Probe() {}

  /** Notes that application code runs on this thread. A null event notes only the thread. */
  public static void ran(String event) {
    THREADS.add(Thread.currentThread().getName());
    if (event != null) {
      EVENTS.add(event);
    }
  }

  /** Notes the class loader of the newest deployment at this path, without keeping it alive. */
  public static void deployed(String path, ClassLoader loader) {
    LOADERS.put(path, new WeakReference<>(loader));
  }

  /** Completes when the test releases this id. */
  public static CompletableFuture<Void> gate(String id) {
    var gate = GATES.computeIfAbsent(id, unused -> new CompletableFuture<>());
    if (allOpen) {
      gate.complete(null);
    }
    return gate;
  }

  static void openAllGates() {
    allOpen = true;
    List.copyOf(GATES.values()).forEach(gate -> gate.complete(null));
  }

  static boolean isLoaderAlive(String path) {
    return !LOADERS.get(path).refersTo(null);
  }

  static void reset() {
    allOpen = false;
    GATES.clear();
    EVENTS.clear();
    THREADS.clear();
  }
}
