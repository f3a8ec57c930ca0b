/** The pool as applications and server adapters see it. Start at {@link io.eagerpool.EagerPool}. */
@NullMarked
package io.eagerpool;

import org.jspecify.annotations.NullMarked;
