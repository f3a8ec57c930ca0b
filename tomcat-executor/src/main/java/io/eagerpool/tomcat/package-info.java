/**
 * EagerPool for Tomcat 9.0, 10.1 and 11.0. One binary serves all three, so no class here may name a
 * type of the Servlet API, which is {@code javax} in the first and {@code jakarta} in the others.
 */
@NullMarked
package io.eagerpool.tomcat;

import org.jspecify.annotations.NullMarked;
