package org.woolyprovision.cli.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.woolyprovision.cli.json.Fields;
import org.woolyprovision.cli.report.ReportFolder;

/** A shell command that gets the news on its standard input and in its environment, and never in its own text. */
public record CommandChannel(String line, Path folder, Duration patience) implements Channel {
    private static final int SHOWN_BYTES = 500;

    public CommandChannel(String line, Path folder) {
        this(line, folder, Duration.ofMinutes(2));
    }

    @Override
    public String word() {
        return "command";
    }

    /** Files rather than pipes: the command need not read its input, and may leave a child behind. */
    @Override
    public void send(News news) throws IOException {
        Path input = Files.createTempFile("wooly-provision", ".in");
        Path output = Files.createTempFile("wooly-provision", ".out");
        try {
            Files.writeString(input, news.text());
            ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", line)
                    .directory(folder.toAbsolutePath().toFile())
                    .redirectInput(input.toFile())
                    .redirectOutput(output.toFile())
                    .redirectErrorStream(true);
            builder.environment().putAll(environment(news));
            int exitCode = await(builder.start());
            if (exitCode != 0) {
                String said = tail(output);
                throw new IOException("it exited with " + exitCode + (said.isEmpty() ? "" : ": " + said));
            }
        } finally {
            Files.deleteIfExists(input);
            Files.deleteIfExists(output);
        }
    }

    private static Map<String, String> environment(News news) {
        return Map.of(
                "WOOLY_DRIFT_NAME", news.check().name(),
                "WOOLY_DRIFT_OUTCOME", Fields.word(news.check().ending()),
                "WOOLY_DRIFT_SUMMARY", news.sentence(),
                "WOOLY_DRIFT_JSON", news.report().map(Path::toString).orElse(""),
                "WOOLY_DRIFT_HTML",
                        news.report()
                                .map(ReportFolder::pageOf)
                                .map(Path::toString)
                                .orElse(""));
    }

    private int await(Process process) throws IOException {
        try {
            if (process.waitFor(patience.toMillis(), TimeUnit.MILLISECONDS)) {
                return process.exitValue();
            }
            throw new IOException("it did not end within " + patience.toSeconds() + " s");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        } finally {
            if (process.isAlive()) {
                List<ProcessHandle> children = process.descendants().toList();
                process.destroyForcibly();
                children.forEach(ProcessHandle::destroyForcibly);
            }
        }
    }

    private static String tail(Path output) throws IOException {
        try (InputStream stream = Files.newInputStream(output)) {
            stream.skipNBytes(Math.max(0, Files.size(output) - SHOWN_BYTES));
            return new String(stream.readNBytes(SHOWN_BYTES), UTF_8).strip();
        }
    }
}
