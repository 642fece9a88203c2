package org.woolyprovision.engine.ssh;

import java.io.BufferedOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.woolyprovision.engine.transport.Background;
import org.woolyprovision.engine.transport.ErrorTail;
import org.woolyprovision.engine.transport.ShellChannel;

/** A shell on the other end of an SSH session. */
final class SshShell implements ShellChannel {
    private static final Duration GRACE = Duration.ofSeconds(1);
    private static final int GATHERED_BYTES = 8 * 1024;

    private final SessionStreams session;
    private final ErrorTail errors;
    private final OutputStream input;
    private final InputStream output;
    private final AtomicBoolean closed = new AtomicBoolean();

    SshShell(SessionStreams session, ErrorTail errors, Wire wire) {
        this.session = session;
        this.errors = errors;
        this.input = new BufferedOutputStream(new Input(session, wire), GATHERED_BYTES);
        this.output = new Output(session);
    }

    @Override
    public OutputStream input() {
        return input;
    }

    @Override
    public InputStream output() {
        return output;
    }

    @Override
    public String errors() {
        return errors.text();
    }

    /** Gives the shell a moment to end by itself, so that what it holds is free when this returns. */
    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            Background.within(GRACE, this::end);
        }
    }

    private void end() {
        try (SessionStreams ending = session) {
            ending.abandon();
            ending.endInput();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class Output extends FilterInputStream {
        private final SessionStreams session;

        Output(SessionStreams session) {
            super(session.getInputStream());
            this.session = session;
        }

        /** sshj waits for data even when asked for none, and {@link #readNBytes(int)} ends by asking for none. */
        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            return length == 0 ? 0 : in.read(bytes, offset, length);
        }

        @Override
        public void close() throws IOException {
            session.abandon();
        }
    }

    private static final class Input extends OutputStream {
        private final SessionStreams session;
        private final Wire wire;

        Input(SessionStreams session, Wire wire) {
            this.session = session;
            this.wire = wire;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            try {
                session.send(bytes, offset, length);
            } catch (IOException e) {
                throw wire.explained(e);
            }
        }

        @Override
        public void close() throws IOException {
            session.endInput();
        }
    }
}
