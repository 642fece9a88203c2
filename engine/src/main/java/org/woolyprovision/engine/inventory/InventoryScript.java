package org.woolyprovision.engine.inventory;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.Warnings;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.input.InputLog;
import org.woolyprovision.engine.input.SizeLimit;
import org.woolyprovision.engine.yaml.SourceText;
import org.woolyprovision.engine.yaml.Yaml;
import org.woolyprovision.engine.yaml.YamlNode;

/** An inventory script, which runs on the control machine with the user's environment. */
record InventoryScript(Path file, Duration limit) {
    private static final int LARGEST_OUTPUT = SizeLimit.PARSED.bytes();
    private static final int LAST_LINES = 20;

    /** Whether the system could run the file. An inventory that is executable by accident is none. */
    static boolean isOne(Path file) {
        return Files.isExecutable(file) && looksLikeOne(file);
    }

    static boolean looksLikeOne(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            String start = new String(in.readNBytes(4), ISO_8859_1);
            return start.startsWith("#!") || start.equals("\177ELF");
        } catch (IOException e) {
            // Whoever reads it as text has the words for this.
            return false;
        }
    }

    /** The JSON object that it prints. No line of that is ever shown, since one line may hold every password. */
    YamlNode.Mapping call(String... arguments) {
        String call = SourceText.nameOf(file) + " " + String.join(" ", arguments);
        String output = run(call, arguments);
        if (output.isBlank() && arguments.length > 1) {
            output = "{}";
        }
        Object value;
        try {
            value = Json.read(output);
        } catch (InputException e) {
            throw failure(call, "printed what is " + e.diagnostics().get(0).summary(), "");
        }
        if (!(value instanceof Map)) {
            throw failure(call, "printed JSON that is no object", "");
        }
        return Yaml.parse(SourceText.of(output, call).concealed()).asMapping(call);
    }

    private String run(String call, String... arguments) {
        InputLog.note(file);
        Process process;
        try {
            process = new ProcessBuilder(
                            Stream.concat(Stream.of(file.toAbsolutePath().toString()), Stream.of(arguments))
                                    .toList())
                    .redirectInput(new File("/dev/null"))
                    .start();
        } catch (IOException e) {
            throw new InputException(
                    "the inventory script " + SourceText.nameOf(file) + " cannot be started",
                    "check that its first line names a program that is installed, and has no Windows line ending");
        }
        Future<byte[]> output = drain(process.getInputStream());
        Future<byte[]> errors = drain(process.getErrorStream());
        long deadline = System.nanoTime() + limit.toNanos();
        try {
            byte[] printed = output.get(limit.toNanos(), TimeUnit.NANOSECONDS);
            if (printed.length == LARGEST_OUTPUT) {
                throw failure(call, "printed more than " + (LARGEST_OUTPUT >> 20) + " MiB", "");
            }
            String complaint = tail(errors.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS));
            int exit = process.onExit()
                    .get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
                    .exitValue();
            if (exit != 0) {
                throw failure(call, "ended with exit code " + exit, complaint);
            }
            if (!complaint.isEmpty()) {
                Warnings.note("the inventory script " + call + " said: " + complaint);
            }
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(printed)).toString();
        } catch (CharacterCodingException e) {
            throw failure(call, "printed what is not UTF-8 text", "");
        } catch (TimeoutException e) {
            throw failure(call, "did not end within " + limit.toSeconds() + " s", "");
        } catch (ExecutionException e) {
            throw failure(call, "could not be read from", "");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure(call, "was interrupted", "");
        } finally {
            if (process.isAlive()) {
                List<ProcessHandle> children = process.descendants().toList();
                process.toHandle().destroyForcibly();
                children.forEach(ProcessHandle::destroyForcibly);
            }
        }
    }

    private static Future<byte[]> drain(InputStream stream) {
        FutureTask<byte[]> task = new FutureTask<>(() -> {
            try (stream) {
                return stream.readNBytes(LARGEST_OUTPUT);
            }
        });
        Thread thread = new Thread(task, "inventory script");
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    private static String tail(byte[] errors) {
        List<String> lines = new String(errors, UTF_8).strip().lines().toList();
        return String.join("\n", lines.subList(Math.max(0, lines.size() - LAST_LINES), lines.size()));
    }

    private static InputException failure(String call, String what, String complaint) {
        return new InputException(
                "the inventory script " + call + " " + what + (complaint.isEmpty() ? "" : ":\n" + complaint),
                "run it by hand; it must print one JSON object and exit 0");
    }
}
