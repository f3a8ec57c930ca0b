package io.eagerpool.settings;

import static java.util.Comparator.comparingInt;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Matches the names that users type against known ones, and quotes their text in messages. */
public final class Names {
  private static final int LONGEST_QUOTE = 80;
  private static final LevenshteinDistance DISTANCE = LevenshteinDistance.getDefaultInstance();

  /** Controls, line breaks, marks that hide or reorder text, and half a character left by a cut. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");

  private Names() {}

  /** Finds the known name that was typed, in any letter case, camel, kebab or snake. */
  public static Optional<String> find(String typed, Collection<String> known) {
    String folded = fold(typed);
    return known.stream().filter(name -> fold(name).equals(folded)).findFirst();
  }

  /** Spells a camel-case name in lower case, with a separator between its words. */
  public static String spell(String camel, char separator) {
    return camel
        .replaceAll("(?<=.)(?=\\p{Lu})", " ")
        .replace(' ', separator)
        .toLowerCase(Locale.ROOT);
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
    return '"' + printable(String.valueOf(value), LONGEST_QUOTE) + '"';
  }

  /** Makes one line of any text, so that it can forge no other. */
  public static String printable(String text) {
    return UNPRINTABLE.matcher(text).replaceAll("?");
  }

  /** As {@link #printable(String)}, with dots in place of what is past a length. */
  public static String printable(String text, int longest) {
    return printable(text.length() > longest ? text.substring(0, longest) + "..." : text);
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
