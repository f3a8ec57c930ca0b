/** Benchmarks of the pools inside Tomcat and Jetty, over loopback. */
@NullMarked
package io.eagerpool.benchmarks.servers;

import org.jspecify.annotations.NullMarked;
