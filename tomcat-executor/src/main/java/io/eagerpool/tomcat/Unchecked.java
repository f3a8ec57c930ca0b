package io.eagerpool.tomcat;

/** Passes on an exception that cannot be declared, such as the Servlet API's own. */
final class Unchecked {
  private Unchecked() {}

  /** Throws its argument as it is. It declares a result so that the caller can throw it. */
  @SuppressWarnings("unchecked")
  static <T extends Throwable> AssertionError rethrow(Throwable thrown) throws T {
    throw (T) thrown;
  }
}
