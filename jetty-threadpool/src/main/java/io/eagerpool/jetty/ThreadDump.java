package io.eagerpool.jetty;

import java.io.IOException;
import org.eclipse.jetty.util.component.Dumpable;

/** One thread in Jetty's dump: its top frame or, in detail, its whole stack. */
record ThreadDump(Thread thread, boolean detailed) implements Dumpable {
  @SuppressWarnings("deprecation") // threadId() needs Java 19
  static long idOf(Thread thread) {
    return thread.getId();
  }

  @Override
  public void dump(Appendable out, String indent) throws IOException {
    Object[] stack = thread.getStackTrace();
    String title = "%s %s tid=%d".formatted(thread.getName(), thread.getState(), idOf(thread));
    if (detailed || stack.length == 0) {
      Dumpable.dumpObjects(out, indent, title, stack);
    } else {
      Dumpable.dumpObject(out, title + " @ " + stack[0]);
    }
  }
}
