package io.eagerpool.settings;

import static java.util.Comparator.comparingInt;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Matches the names that users type against known ones, and quotes their text in messages. */
public final class Names {
  private static final int LONGEST_QUOTE = 80;
  private static final LevenshteinDistance DISTANCE = LevenshteinDistance.getDefaultInstance();

  private Names() {}

  /** Finds the known name that was typed, in any letter case, camel, kebab or snake. */
  public static Optional<String> find(String typed, Collection<String> known) {
    String folded = fold(typed);
    return known.stream().filter(name -> fold(name).equals(folded)).findFirst();
  }

  /** Says that a name is unknown, and which one was likely meant or else which ones exist. */
  public static String unknown(String what, String typed, Collection<String> known) {
    return "unknown %s %s; %s"
        .formatted(
            what,
            quote(typed),
            closest(typed, known)
                .map(name -> "did you mean " + name + "?")
                .orElse("use one of " + String.join(", ", known)));
  }

  /** Quotes a user's text on one line of bounded length, so that it cannot forge a log entry. */
  public static String quote(@Nullable Object value) {
    String text = String.valueOf(value);
    String cut = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    return '"' + cut.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", "?") + '"';
  }

  private static Optional<String> closest(String typed, Collection<String> known) {
    if (typed.length() > LONGEST_QUOTE) {
      return Optional.empty();
    }
    String folded = fold(typed);
    return known.stream()
        .min(comparingInt(name -> DISTANCE.apply(folded, fold(name))))
        .filter(name -> DISTANCE.apply(folded, fold(name)) <= Math.max(2, name.length() / 2));
  }

  private static String fold(String name) {
    return name.strip().replace("-", "").replace("_", "").toLowerCase(Locale.ROOT);
  }
}
