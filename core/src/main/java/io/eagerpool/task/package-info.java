/** What a pool and its user say to each other about a task: listeners, kinds and rejections. */
@NullMarked
package io.eagerpool.task;

import org.jspecify.annotations.NullMarked;
