package org.woolyprovision.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.engine.expression.JinjaFuzzer;
import org.woolyprovision.lab.Lab;

/**
 * Runs Jazzer on each parser: first on every file of its folder in {@code resources/fuzz}, which holds the examples and all
 * that was ever found, and then on a fixed number of new inputs. {@code scripts/fuzz} goes on for longer.
 */
class FuzzIT {
    private static final Path MODULE = Lab.CHECKOUT.resolve("integration-tests");
    private static final int SECONDS = Integer.getInteger("fuzz.seconds", 0);

    @ParameterizedTest(name = "{1}")
    @CsvSource({
        "slurm.hostlist, Hostlist, 5000",
        "slurm.module, SlurmFiles, 200",
        "engine.expression, Jinja, 10000",
        "engine.inventory, Ini, 5000",
        "engine.host, HostProtocol, 1500"
    })
    void noInputCrashesOrHangs(String inPackage, String parser, int runs) throws Exception {
        Path work = MODULE.resolve("target/fuzz/" + parser);
        Path corpus = Files.createDirectories(work.resolve(SECONDS > 0 ? "corpus" : "corpus-" + System.nanoTime()));
        if (parser.equals("Jinja")) {
            addCaseTables(corpus);
        }
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=" + (SECONDS > 0 ? 4 : 1),
                "-XX:+UseSerialGC",
                "-XX:-OmitStackTraceInFastThrow",
                "-Xmx512m",
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=org.woolyprovision." + inPackage + "." + parser + "Fuzzer",
                "--instrumentation_includes=org.woolyprovision.**",
                "--custom_hook_includes=org.woolyprovision.**",
                // A template's author may write a pattern and name a file.
                "--disabled_hooks=com.code_intelligence.jazzer.sanitizers.RegexInjection"
                        + ":com.code_intelligence.jazzer.sanitizers.FilePathTraversal",
                "--reproducer_path=" + work,
                "-timeout=60",
                "-max_len=2000"));
        command.addAll(
                SECONDS > 0
                        ? List.of("--keep_going=20", "-max_total_time=" + SECONDS)
                        : List.of("-seed=1", "-runs=" + runs));
        command.addAll(List.of(corpus.toString(), MODULE + "/src/test/resources/fuzz/" + parser));
        Path log = work.resolve("log");

        int exit = new ProcessBuilder(command)
                .directory(work.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start()
                .waitFor();

        String said = new String(Files.readAllBytes(log), UTF_8).replaceAll("(?m)^(#\\d|INFO: Instrumented).*\\n", "");
        assertThat(said)
                .as("the inputs are in %s", work)
                .doesNotContain("== Java Exception")
                .containsPattern("Done \\d+ runs");
        assertThat(exit).as(said).isZero();
    }

    /** The evaluator's own cases name every filter, test and method, which no fuzzer would hit upon. */
    private static void addCaseTables(Path corpus) throws IOException {
        Path tables = Lab.CHECKOUT.resolve("engine/src/test/resources/"
                + JinjaFuzzer.class.getPackageName().replace('.', '/'));
        int number = 0;
        try (Stream<Path> files = Files.list(tables)) {
            for (Path table : files.filter(file -> file.toString().endsWith(".txt"))
                    .sorted()
                    .toList()) {
                for (String line : Files.readAllLines(table)) {
                    if (line.contains(" ==> ") && !line.matches(".*(_hash|\\*\\*|vault|glob).*")) {
                        Files.writeString(corpus.resolve("case-" + number++), line.split(" ==> ")[0]);
                    }
                }
            }
        }
        assertThat(number).isGreaterThan(500);
    }
}
