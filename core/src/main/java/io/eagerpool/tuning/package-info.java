/** Internal, and free to change: the one path that every change of settings takes. */
@NullMarked
package io.eagerpool.tuning;

import org.jspecify.annotations.NullMarked;
