/** Benchmarks of the pools alone. */
@NullMarked
package io.eagerpool.benchmarks.pools;

import org.jspecify.annotations.NullMarked;
