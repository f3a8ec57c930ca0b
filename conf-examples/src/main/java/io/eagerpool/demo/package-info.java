/** What {@code ./demo} runs: an example server, more traffic than it can take, and a live view. */
@NullMarked
package io.eagerpool.demo;

import org.jspecify.annotations.NullMarked;
