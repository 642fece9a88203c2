package org.woolyprovision.engine.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.woolyprovision.engine.plan.TaskFailure;

/** The control machine itself, reached without a login. */
public final class LocalConnection implements Connection {
    private static final int KEPT_ERROR_BYTES = 4096;

    private final List<ShellChannel> shells = new CopyOnWriteArrayList<>();

    @Override
    public ShellChannel openShell(Optional<Become> become) {
        if (become.isPresent() && !become.get().user().equals(System.getProperty("user.name"))) {
            throw new TaskFailure("cannot become " + become.get().user() + " on a local connection; run as that user");
        }
        try {
            ShellChannel shell = new ProcessShell(new ProcessBuilder("/bin/sh").start());
            shells.add(shell);
            return shell;
        } catch (IOException e) {
            throw new UnreachableException("cannot start /bin/sh: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        shells.forEach(ShellChannel::close);
    }

    private static final class ProcessShell implements ShellChannel {
        private final Process process;
        private final StringBuilder errors = new StringBuilder();

        ProcessShell(Process process) {
            this.process = process;
            Thread reader = new Thread(this::keepErrors, "local-shell-errors");
            reader.setDaemon(true);
            reader.start();
        }

        private void keepErrors() {
            byte[] buffer = new byte[KEPT_ERROR_BYTES];
            try (InputStream in = process.getErrorStream()) {
                for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                    keep(new String(buffer, 0, count, UTF_8));
                }
            } catch (IOException e) {
                keep(String.valueOf(e.getMessage()));
            }
        }

        private synchronized void keep(String text) {
            errors.append(text);
            errors.delete(0, Math.max(0, errors.length() - KEPT_ERROR_BYTES));
        }

        @Override
        public OutputStream input() {
            return process.getOutputStream();
        }

        @Override
        public InputStream output() {
            return process.getInputStream();
        }

        @Override
        public synchronized String errors() {
            return errors.toString();
        }

        @Override
        public void close() {
            process.destroy();
        }
    }
}
