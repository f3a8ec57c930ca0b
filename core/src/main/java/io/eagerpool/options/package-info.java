/** Internal, and free to change: how the bridge, the fleet and the command read their options. */
@NullMarked
package io.eagerpool.options;

import org.jspecify.annotations.NullMarked;
