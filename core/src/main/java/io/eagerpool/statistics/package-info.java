/** What a pool reports about itself. */
@NullMarked
package io.eagerpool.statistics;

import org.jspecify.annotations.NullMarked;
