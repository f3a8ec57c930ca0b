package io.eagerpool.it.harness;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** Where Maven left the things that the tests run. */
public final class Build {
  public static final Path ROOT = Path.of(property("root")).normalize();
  static final Path TEST_CLASSES = ROOT.resolve("it/target/test-classes");

  private Build() {}

  public static String property(String name) {
    return requireNonNull(
        System.getProperty("it." + name), "Run these tests with Maven: see docs/testing.md");
  }

  public static Path allJar(String module, String artifact) {
    return ROOT.resolve("%s/target/%s-%s-all.jar".formatted(module, artifact, property("version")));
  }

  /** A new folder under it/target/runs. It is kept, so that a failure can be read afterwards. */
  public static Path newFolder(String name) throws IOException {
    return Files.createTempDirectory(
        Files.createDirectories(ROOT.resolve("it/target/runs")), name + "-");
  }

  /** Copies a package of this module's classes, moving their Jakarta EE types to the namespace. */
  public static void copyClasses(String subpackage, String namespace, Path classPath)
      throws IOException {
    var remapper =
        new Remapper(Opcodes.ASM9) {
          @Override
          public String map(String type) {
            return type.replaceFirst("^jakarta/", namespace + "/");
          }
        };
    String folder = "io/eagerpool/it/" + subpackage;
    Path target = Files.createDirectories(classPath.resolve(folder));
    try (var files = Files.newDirectoryStream(TEST_CLASSES.resolve(folder))) {
      for (Path file : files) {
        var writer = new ClassWriter(0);
        new ClassReader(Files.readAllBytes(file)).accept(new ClassRemapper(writer, remapper), 0);
        Files.write(target.resolve(file.getFileName()), writer.toByteArray());
      }
    }
  }
}
