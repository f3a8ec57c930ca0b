package io.eagerpool;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** Each package may use only those before it. */
  private static final List<String> PACKAGES =
      List.of(
          "io.eagerpool.task",
          "io.eagerpool.settings",
          "io.eagerpool.options",
          "io.eagerpool.statistics",
          "io.eagerpool.sizing",
          "io.eagerpool.engine",
          "io.eagerpool.tuning",
          "io.eagerpool.monitoring",
          "io.eagerpool.diagnosis",
          "io.eagerpool.alerts",
          "io.eagerpool.jmx",
          "io.eagerpool");

  private static final JavaClasses CORE =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("io.eagerpool");

  @Test
  void packagesDependOneWay() {
    noClasses().should().resideOutsideOfPackages(PACKAGES.toArray(String[]::new)).check(CORE);
    for (int i = 0; i < PACKAGES.size() - 1; i++) {
      noClasses()
          .that()
          .resideInAPackage(PACKAGES.get(i))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(PACKAGES.subList(i + 1, PACKAGES.size()).toArray(String[]::new))
          .check(CORE);
    }
  }

  @Test
  void engineIsOurOwnAndIgnoresTheWallClock() {
    noClasses()
        .that()
        .resideInAPackage("io.eagerpool.engine")
        .should()
        .dependOnClassesThat()
        .areAssignableTo(ThreadPoolExecutor.class)
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .check(CORE);
  }
}
