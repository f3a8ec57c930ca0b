package io.eagerpool.jetty;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the field of one type from Jetty's objects. Finding it by type survives a rename, and
 * reaches what an inner class or a lambda has captured. A read allocates nothing.
 */
final class FieldReader<T> {
  private static final MethodHandle NOTHING =
      MethodHandles.empty(methodType(Object.class, Object.class));

  private final Class<T> type;
  private final ClassValue<MethodHandle> getters =
      new ClassValue<>() {
        @Override
        protected MethodHandle computeValue(Class<?> owner) {
          return find(owner).flatMap(FieldReader::getter).orElse(NOTHING);
        }
      };

  FieldReader(Class<T> type) {
    this.type = type;
  }

  /** Tells whether a class has such a field, open or not. */
  boolean isIn(Class<?> owner) {
    return find(owner).isPresent();
  }

  /** Throws {@link IllegalStateException} unless the field can be read from the given class. */
  void verify(Class<?> owner) {
    if (getters.get(owner).equals(NOTHING)) {
      throw new IllegalStateException(
          "%s has no %s that is open to EagerPool"
              .formatted(owner.getName(), type.getSimpleName()));
    }
  }

  /** Returns the field's value, or null if the object has no such field. */
  @Nullable T read(@Nullable Object owner) {
    if (owner == null) {
      return null;
    }
    try {
      return type.cast((Object) getters.get(owner.getClass()).invokeExact(owner));
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new LinkageError("a getter throws no checked exception", e);
    }
  }

  private Optional<Field> find(Class<?> owner) {
    for (Class<?> level = owner; level != null; level = level.getSuperclass()) {
      for (Field field : level.getDeclaredFields()) {
        if (type.isAssignableFrom(field.getType()) && !Modifier.isStatic(field.getModifiers())) {
          return Optional.of(field);
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<MethodHandle> getter(Field field) {
    try {
      field.trySetAccessible();
      return Optional.of(MethodHandles.lookup().unreflectGetter(field).asType(NOTHING.type()));
    } catch (IllegalAccessException closed) {
      return Optional.empty();
    }
  }
}
