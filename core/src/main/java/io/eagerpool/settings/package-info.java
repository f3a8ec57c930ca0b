/** The catalogue of settings, their parsing, and the immutable value that holds them. */
@NullMarked
package io.eagerpool.settings;

import org.jspecify.annotations.NullMarked;
