package org.woolyprovision.wooly.templates;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.woolyprovision.engine.yaml.VariableFiles;

/** Finds and runs the real programs that the shipped templates are tried with. */
final class Programs {
    static final Path TEMPLATES = Path.of("../../templates").toAbsolutePath().normalize();

    /** Both output streams are in {@code output}, as Slurm reads them. */
    record Ended(int exitCode, String output) {}

    private Programs() {}

    /** Skips the test if the program is missing, or fails it under {@code CI=true}. */
    static Path require(String name) {
        Optional<Path> found = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        if (found.isEmpty()) {
            String message = name + " is not installed; scripts/test installs it";
            assertThat(System.getenv("CI")).as(message).isNotEqualTo("true");
            System.err.println("Skipped a test: " + message);
            Assumptions.abort(message);
        }
        return found.orElseThrow();
    }

    /** The defaults, and what the roles add for the templates. */
    static Map<String, Object> variables() throws IOException {
        Map<String, Object> variables = new HashMap<>(
                VariableFiles.read(TEMPLATES.resolveSibling("playbooks/roles/wooly_common/defaults/main.yml")));
        variables.put(
                "wooly_job_share",
                Files.readString(TEMPLATES.resolve("job-share.sh")).split("\n", 2)[1]);
        variables.put("wooly_on", Map.of("apptainer", false, "watch", true, "job_check", true, "job_log", true));
        return variables;
    }

    static Ended run(Map<String, String> environment, Object... command) throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(Stream.of(command).map(String::valueOf).toList()).redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(environment);
        Process process = builder.start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Ended(process.waitFor(), output);
    }
}
