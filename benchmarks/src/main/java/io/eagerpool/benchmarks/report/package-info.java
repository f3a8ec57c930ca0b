/** Rounds, medians, tables and the chart. */
@NullMarked
package io.eagerpool.benchmarks.report;

import org.jspecify.annotations.NullMarked;
