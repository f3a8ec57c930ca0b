package io.eagerpool.benchmarks.report;

import java.util.Collections;
import java.util.Map;

/** One bar for each ratio, with a line at 1. */
final class Chart {
  private static final int LEFT = 290;
  private static final int SPAN = 400;
  private static final int TOP = 44;
  private static final int PITCH = 22;

  private Chart() {}

  static String of(String title, Map<String, Double> ratios) {
    double scale = SPAN / Math.max(2, Collections.max(ratios.values()));
    var bars = new StringBuilder();
    int y = TOP;
    for (Map.Entry<String, Double> row : ratios.entrySet()) {
      double ratio = row.getValue();
      bars.append(
          """
          <g transform="translate(%s %s)"><text x="-8" y="13" text-anchor="end">%s</text>\
          <rect width="%.0f" height="16" fill="%s"/><text x="%.0f" y="13">%.1f</text></g>
          """
              .formatted(
                  LEFT,
                  y,
                  row.getKey(),
                  ratio * scale,
                  ratio < 1 ? "#d1495b" : "#3d8fd1",
                  ratio * scale + 6,
                  ratio));
      y += PITCH;
    }
    return """
    <svg xmlns="http://www.w3.org/2000/svg" width="740" height="%1$s" role="img" \
    font-family="sans-serif" font-size="13" fill="#222">
    <title>%2$s</title><rect width="740" height="%1$s" fill="#fff"/>
    <text x="16" y="24" font-weight="bold">%2$s</text>
    %3$s<path d="M%4$.0f 38V%5$s" stroke="#222" stroke-dasharray="3"/>
    <text x="%4$.0f" y="%6$s" text-anchor="middle">best peer</text>
    </svg>
    """
        .formatted(y + 28, title, bars, LEFT + scale, y, y + 16);
  }
}
