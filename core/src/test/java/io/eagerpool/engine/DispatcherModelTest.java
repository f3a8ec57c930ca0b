package io.eagerpool.engine;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.eagerpool.it.harness.Jdk;
import java.io.File;
import java.nio.file.Path;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.asm.MemberSubstitution;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("model")
class DispatcherModelTest {
  @ParameterizedTest
  @EnumSource
  void invariantsHold(Race race) {
    assertThatNoException().isThrownBy(() -> RaceChecker.check(race));
  }

  /** Shows that the checks can fail, in a JVM whose dispatcher lacks one call. */
  @ParameterizedTest(name = "without the wake-up in {0}, {1} hangs")
  @CsvSource({
    "park, SUBMIT_AGAINST_PARKING",
    "search, BURST_AGAINST_SEARCH",
    "resize, SUBMIT_AGAINST_HIGHER_LIMIT",
    "afterLeaving, RENEWAL_AGAINST_SHUTDOWN",
    "resumeGrowth, SUBMIT_AGAINST_REFUSED_THREAD"
  })
  void removedWakeUpIsFound(String method, Race race, @TempDir Path mutant) throws Exception {
    new ByteBuddy()
        .redefine(Dispatcher.class)
        .visit(
            MemberSubstitution.strict().method(named("signalIfTasksWait")).stub().on(named(method)))
        .make()
        .saveIn(mutant.toFile());
    String classPath = mutant + File.pathSeparator + Jdk.CLASS_PATH;

    Jdk.Exit checker =
        Jdk.java(
            "-XX:TieredStopAtLevel=1", "-cp", classPath, RaceChecker.class.getName(), race.name());

    assertThat(checker.output()).contains("The execution has hung", "interleaving leads to");
  }
}
