/** Internal, and free to change: the pool's MBean. */
@NullMarked
package io.eagerpool.jmx;

import org.jspecify.annotations.NullMarked;
