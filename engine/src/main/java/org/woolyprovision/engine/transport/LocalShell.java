package org.woolyprovision.engine.transport;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * A shell on the control machine, between two {@code cat}s. Java cannot wake a thread that is blocked on a pipe, and
 * may not signal a shell that sudo started; but it can always end the process at the pipe's other end if that is a
 * {@code cat} of its own.
 */
final class LocalShell implements ShellChannel {
    private static final Duration GRACE = Duration.ofSeconds(1);

    private final Process inlet;
    private final Process shell;
    private final Process outlet;
    private final ErrorTail errors;

    private LocalShell(List<Process> pipeline, ErrorTail errors) {
        this.inlet = pipeline.get(0);
        this.shell = pipeline.get(1);
        this.outlet = pipeline.get(2);
        this.errors = errors;
    }

    static LocalShell start(Path folder, ErrorTail errors) {
        ProcessBuilder sh = Processes.deafToCtrlC("/bin/sh")
                .directory(folder.toAbsolutePath().toFile());
        try {
            LocalShell started =
                    new LocalShell(ProcessBuilder.startPipeline(List.of(Processes.cat(), sh, Processes.cat())), errors);
            Background.run(() -> errors.drain(started.shell.getErrorStream()));
            return started;
        } catch (IOException e) {
            throw new UnreachableException(
                    "cannot start a shell on this machine: " + e.getMessage() + ". It needs /bin/sh and cat.", e);
        }
    }

    @Override
    public OutputStream input() {
        return inlet.getOutputStream();
    }

    @Override
    public InputStream output() {
        return outlet.getInputStream();
    }

    @Override
    public String errors() {
        return errors.text();
    }

    /** Gives the shell a moment to end by itself, so that what it holds is free when this returns. */
    @Override
    public void close() {
        Background.within(GRACE, this::endInput);
        Stream.of(inlet, shell, outlet).forEach(process -> process.toHandle().destroy());
    }

    private void endInput() {
        try {
            input().close();
        } catch (IOException e) {
            inlet.destroy();
        }
        try {
            shell.waitFor();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
