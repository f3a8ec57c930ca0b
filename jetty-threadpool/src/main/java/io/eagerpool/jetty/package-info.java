/**
 * EagerPool as Jetty's thread pool: {@code new Server(new EagerThreadPool())}.
 *
 * <p>The pool itself is core's. This package keeps Jetty's side of the contract: threads for
 * acceptors and selectors, the sorting of Jetty's jobs, the 503, and noticing that a context stops.
 */
@NullMarked
package io.eagerpool.jetty;

import org.jspecify.annotations.NullMarked;
