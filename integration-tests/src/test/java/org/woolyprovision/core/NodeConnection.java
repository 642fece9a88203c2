package org.woolyprovision.core;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.woolyprovision.engine.transport.Become;
import org.woolyprovision.engine.transport.Connection;
import org.woolyprovision.engine.transport.ShellChannel;
import org.woolyprovision.lab.Lab;

/** Root shells on a lab node, so that a module can be tried there without a playbook. */
record NodeConnection(Lab lab, String host) implements Connection {
    @Override
    public ShellChannel openShell(Optional<Become> become) {
        try {
            return new Shell(new ProcessBuilder(
                            Lab.CHECKOUT.resolve("scripts/lab").toString(),
                            "exec",
                            lab.site().toString(),
                            host,
                            "sh")
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        // Each shell is closed by the run that opened it.
    }

    private record Shell(Process process) implements ShellChannel {
        @Override
        public OutputStream input() {
            return process.getOutputStream();
        }

        @Override
        public InputStream output() {
            return process.getInputStream();
        }

        @Override
        public String errors() {
            return "";
        }

        @Override
        public void close() {
            try {
                input().close();
            } catch (IOException e) {
                process.destroy();
            }
            process.onExit().orTimeout(1, TimeUnit.MINUTES).join();
        }
    }
}
