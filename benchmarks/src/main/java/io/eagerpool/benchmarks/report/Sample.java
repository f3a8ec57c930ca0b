package io.eagerpool.benchmarks.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Repeated measurements of one thing. */
public final class Sample {
  private final List<Double> values = new ArrayList<>();

  /** Adds a measurement. */
  public void add(double value) {
    values.add(value);
  }

  /** Returns the median, or NaN if nothing was measured. */
  public double median() {
    return (percentile(50) + atRank(values.size() / 2 + 1)) / 2;
  }

  /**
   * Returns the least value that this percentage of all do not exceed, or NaN if there are none.
   */
  public double percentile(double percent) {
    return atRank((int) Math.ceil(values.size() * percent / 100));
  }

  /** Tells whether the two ranges meet, so that the noise may explain their difference. */
  boolean overlaps(Sample other) {
    return percentile(0) <= other.percentile(100) && other.percentile(0) <= percentile(100);
  }

  private double atRank(int rank) {
    Collections.sort(values);
    return values.isEmpty() ? Double.NaN : values.get(Math.max(1, rank) - 1);
  }

  /** Returns the median and the range. */
  @Override
  public String toString() {
    String least = round(percentile(0));
    String most = round(percentile(100));
    return least.equals(most) ? least : "%s (%s–%s)".formatted(round(median()), least, most);
  }

  private static String round(double value) {
    if (Double.isNaN(value)) {
      return "–";
    }
    BigDecimal thousandths = BigDecimal.valueOf(Math.round(value * 1000), 3);
    return thousandths.round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }
}
