package org.woolyprovision.engine.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.woolyprovision.engine.input.SizeLimit;

/**
 * A finished program of the user's on the control machine, such as one that an ssh_config names.
 *
 * @param errors the end of its standard error, to follow a statement
 */
public record LocalProgram(int exit, String output, String errors) {
    private static final Duration LIMIT = Duration.ofMinutes(2);
    private static final Duration GRACE = Duration.ofSeconds(1);

    /** The shell that OpenSSH gives such commands to. */
    public static String shell(Map<String, String> environment) {
        String shell = environment.getOrDefault("SHELL", "");
        return shell.isEmpty() ? "/bin/sh" : shell;
    }

    /**
     * Runs it with no input, and with {@code environment} over our own.
     *
     * @throws IOException if it cannot start, or does not end in time
     */
    public static LocalProgram run(List<String> command, Map<String, String> environment) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectInput(new File("/dev/null"));
        builder.environment().putAll(environment);
        Process process = builder.start();
        ErrorTail errors = new ErrorTail();
        CompletableFuture<String> output = new CompletableFuture<>();
        Background.run(() -> errors.drain(process.getErrorStream()));
        Background.run(() -> output.complete(readAll(process.getInputStream())));
        if (!Background.within(LIMIT, () -> process.onExit().join())) {
            end(process);
            throw new IOException("it did not end within " + LIMIT.toSeconds() + " s");
        }
        // What it left running may hold its streams open.
        errors.awaitEnd(GRACE);
        String printed = output.completeOnTimeout("", 5 * GRACE.toSeconds(), TimeUnit.SECONDS)
                .join();
        return new LocalProgram(process.exitValue(), printed, errors.quoted());
    }

    /** Ends a process and all that it started: by asking, and after a moment by force. */
    public static void end(Process process) {
        List<ProcessHandle> family = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        family.forEach(ProcessHandle::destroy);
        Background.within(GRACE, () -> process.onExit().join());
        family.forEach(ProcessHandle::destroyForcibly);
    }

    private static String readAll(InputStream stream) {
        try (stream) {
            return new String(stream.readNBytes(SizeLimit.PARSED.bytes()), UTF_8);
        } catch (IOException e) {
            return "";
        }
    }

    @Override
    public String toString() {
        return "exit " + exit;
    }
}
