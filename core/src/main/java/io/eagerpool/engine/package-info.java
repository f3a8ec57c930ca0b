/**
 * Internal, and free to change: threads, queues and the races between them. Start at Dispatcher.
 */
@NullMarked
package io.eagerpool.engine;

import org.jspecify.annotations.NullMarked;
