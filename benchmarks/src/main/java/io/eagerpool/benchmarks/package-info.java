/** Compares EagerPool with its peers, and writes the results into the docs. */
@NullMarked
package io.eagerpool.benchmarks;

import org.jspecify.annotations.NullMarked;
