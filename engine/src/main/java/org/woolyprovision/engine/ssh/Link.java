package org.woolyprovision.engine.ssh;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Streams to a host's sshd, by one kind of {@link Route}. */
interface Link {

    InputStream input() throws IOException;

    OutputStream output() throws IOException;

    /** What the way itself had to say, to follow a statement; asked once it has failed. */
    default String remarks() {
        return "";
    }

    /** May be called more than once and from any thread, and wakes those that are blocked on the streams. */
    void close();
}
