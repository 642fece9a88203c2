package org.woolyprovision.engine.transport;

import java.io.InputStream;
import java.io.OutputStream;

/**
 * A running {@code sh} that reads commands from {@link #input}. Both streams carry any byte unchanged, and whatever the
 * login printed has been consumed. The shell ends when its input does.
 */
public interface ShellChannel extends AutoCloseable {

    OutputStream input();

    InputStream output();

    /** The last few kilobytes that the shell wrote to standard error, for messages. */
    String errors();

    /** May be called from any thread, and wakes one that is blocked on the streams. */
    @Override
    void close();
}
