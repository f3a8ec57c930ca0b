package io.eagerpool.options;

import io.eagerpool.settings.InvalidSettingsException;
import io.eagerpool.settings.Names;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads options from text and collects their problems, so that one message names them all. */
public final class OptionReader {
  /** Servers leave this in place when its variable is not set, which would make it a password. */
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{[^}]*}");

  /** Makes the value of an option. */
  public interface Parser<T> {
    /**
     * Parses text that has no white space around it.
     *
     * @throws IllegalArgumentException with a message that goes on from the option's name
     */
    T parse(String text) throws IOException, GeneralSecurityException;
  }

  /** Every option that was given. One that is unusable as it stands maps to null. */
  private final Map<String, @Nullable String> given = new HashMap<>();

  private final List<String> problems = new ArrayList<>();

  /** Matches the typed names against the known ones, in any letter case, camel or kebab. */
  public OptionReader(Map<String, String> typed, Collection<String> known) {
    this(typed, known, (name, text) -> false);
  }

  /** An option that {@code isUnknowable} accepts counts as given, and is not checked. */
  public OptionReader(
      Map<String, String> typed,
      Collection<String> known,
      BiPredicate<String, String> isUnknowable) {
    typed.forEach(
        (typedName, text) ->
            Names.find(typedName, known)
                .ifPresentOrElse(
                    name -> given.put(name, usable(name, text, isUnknowable)),
                    () -> problems.add(Names.unknown("option", typedName, known))));
  }

  /** Tells whether text holds a {@code ${...}} that nothing has filled in. */
  public static boolean isUnresolved(String text) {
    return PLACEHOLDER.matcher(text).find();
  }

  /** Tells whether an option was given, well or badly. */
  public boolean has(String name) {
    return given.containsKey(name);
  }

  /** Returns an option exactly as it was typed. */
  public @Nullable String verbatim(String name) {
    return given.get(name);
  }

  /** Parses an option, or returns null if it is absent or bad. */
  public <T> @Nullable T optional(String name, Parser<T> parser) {
    String text = given.get(name);
    if (text == null) {
      return null;
    }
    try {
      return parser.parse(text.strip());
    } catch (InvalidSettingsException e) {
      problems.addAll(e.problems());
    } catch (InvalidPathException e) {
      problems.add(name + " " + Names.quote(text) + " is not a path");
    } catch (IllegalArgumentException e) {
      problems.add(name + " " + e.getMessage());
    } catch (IOException | GeneralSecurityException e) {
      problems.add(name + " cannot be used: " + e);
    }
    return null;
  }

  /** As {@link #optional}, with a value for an option that is absent or bad. */
  public <T> T or(String name, T fallback, Parser<T> parser) {
    T value = optional(name, parser);
    return value == null ? fallback : value;
  }

  /** Notes a problem unless the condition holds. */
  public void require(boolean condition, String problem) {
    if (!condition) {
      problems.add(problem);
    }
  }

  /** Notes a problem if only one of two options was given. */
  public void requireBothOrNeither(String one, String other) {
    require(has(one) || !has(other), other + " needs " + one);
    require(has(other) || !has(one), one + " needs " + other);
  }

  /** Notes a problem if both of two options were given. */
  public void requireNotBoth(String one, String other) {
    require(!has(one) || !has(other), "set " + one + " or " + other + ", not both");
  }

  /** Throws an {@link InvalidSettingsException} if there was any problem. */
  public void finish() {
    if (!problems.isEmpty()) {
      throw new InvalidSettingsException(problems);
    }
  }

  private @Nullable String usable(
      String name, String text, BiPredicate<String, String> isUnknowable) {
    if (text.isBlank()) {
      problems.add(name + " is blank");
    } else if (!isUnknowable.test(name, text)) {
      if (!isUnresolved(text)) {
        return text;
      }
      problems.add(name + " holds an unresolved ${...} placeholder");
    }
    return null;
  }
}
