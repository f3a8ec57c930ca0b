package io.eagerpool.engine;

import static java.util.concurrent.TimeUnit.MINUTES;
import static net.bytebuddy.matcher.ElementMatchers.named;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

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
    Path report = mutant.resolve("report");

    Process checker =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                mutant + File.pathSeparator + System.getProperty("java.class.path"),
                RaceChecker.class.getName(),
                race.name())
            .redirectErrorStream(true)
            .redirectOutput(report.toFile())
            .start();
    try {
      assertThat(checker.waitFor(5, MINUTES)).isTrue();
    } finally {
      checker.destroyForcibly();
    }

    assertThat(report).content().contains("The execution has hung", "interleaving leads to");
  }
}
