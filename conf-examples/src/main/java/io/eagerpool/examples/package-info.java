/**
 * Embedded servers on EagerPool, and the application they serve.
 *
 * <p>Both read the same names from the environment as {@code tomcat/server.xml} does: {@code
 * HTTP_PORT}, {@code PROBE_PORT}, {@code POOL_PORT}, {@code POOL_PASSWORD}, {@code
 * POOL_MAX_THREADS} and {@code POOL_MAX_QUEUE_TIME}.
 */
@NullMarked
package io.eagerpool.examples;

import org.jspecify.annotations.NullMarked;
