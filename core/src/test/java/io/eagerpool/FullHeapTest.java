package io.eagerpool;

import static org.assertj.core.api.Assertions.assertThat;

import io.eagerpool.it.harness.Jdk;
import org.junit.jupiter.api.Test;

class FullHeapTest {
  @Test
  void poolLosesNoTaskAndNoThreadToAFullHeap() throws Exception {
    Jdk.Exit exit =
        Jdk.java(
            "-Xmx16m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            Jdk.CLASS_PATH,
            FullHeap.class.getName());

    assertThat(exit.code()).withFailMessage(exit.output()).isZero();
  }
}
