package io.eagerpool.task;

/** What becomes of a task that the pool will not run: a standard policy, or the user's handler. */
public sealed interface RejectionPolicy permits StandardPolicy, RejectionHandler {}
