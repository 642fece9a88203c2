package org.woolyprovision.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A started command. Its streams are files, so it never blocks on a full pipe and can be read while it runs. */
public final class Running implements AutoCloseable {
    /** Only ends a hang; it leaves room for building a node image on a slow machine. */
    private static final Duration LIMIT = Duration.ofMinutes(15);

    private final List<String> command;
    private final Path streams;
    private final Process process;

    Running(List<String> command, byte[] input) {
        this.command = List.copyOf(command);
        try {
            streams = Files.createTempDirectory("wooly-lab-command");
            process = new ProcessBuilder(command)
                    .redirectInput(Files.write(streams.resolve("stdin"), input).toFile())
                    .redirectOutput(streams.resolve("stdout").toFile())
                    .redirectError(streams.resolve("stderr").toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a command of this machine to its end. */
    public static Result finish(List<String> command) {
        try (Running running = new Running(command, new byte[0])) {
            return running.await();
        }
    }

    public long pid() {
        return process.pid();
    }

    /** What it has printed so far, on both streams. */
    public String output() {
        return read("stdout") + read("stderr");
    }

    public Result await() {
        try {
            if (!process.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS)) {
                throw new AssertionError(command + " is still running after " + LIMIT + ":\n" + output());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while waiting for " + command, e);
        }
        return new Result(command, process.exitValue(), read("stdout"), read("stderr"));
    }

    /** Sends SIGKILL, as a crash would, and waits for the end. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
        Folders.delete(streams);
    }

    private String read(String stream) {
        try {
            return new String(Files.readAllBytes(streams.resolve(stream)), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
