package io.eagerpool.settings;

import java.util.List;

/** A change of settings was refused, and altered nothing. The message names every problem. */
public final class InvalidSettingsException extends IllegalArgumentException {
  /** Reports the given problems, each a phrase that names its setting. */
  public InvalidSettingsException(List<String> problems) {
    super(String.join("; ", problems));
  }

  /** Reports one problem. */
  public InvalidSettingsException(String problem) {
    super(problem);
  }
}
