package org.woolyprovision.wooly.templates;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.engine.yaml.Cases;

@Tag("slow")
class TaskPrologTest {
    private static final Map<String, String> OPTED_IN = Map.of("USE_WOOLY", "1", "WOOLYAI_RESERVED_VRAM_MIB", "77777");

    @TempDir
    Path folder;

    static Stream<Arguments> allocations() {
        return Stream.of("dash mawk", "bash gawk", "dash busybox")
                .map(tools -> tools.split(" "))
                .flatMap(tools -> rows("allocations.csv")
                        .flatMap(row -> Stream.of(row[0].split(" "))
                                .map(slurm -> Arguments.of(
                                        tools[0], tools[1], slurm, row[1], row[2], Long.valueOf(row[3])))));
    }

    static Stream<Arguments> environments() {
        return Stream.of("dash", "bash")
                .flatMap(shell -> rows("environments.csv")
                        .map(row -> Arguments.of(
                                shell,
                                row[0],
                                row[1],
                                row[2],
                                Integer.valueOf(row[3]),
                                row[4],
                                Integer.valueOf(row[5]))));
    }

    @ParameterizedTest(name = "{0}, {1}, Slurm {2}: {3} on {4}")
    @MethodSource("allocations")
    void aTaskGetsItsOwnNodesShareOrIsToldThatItHasNone(
            String shell, String awk, String slurm, String job, String name, long mib) throws Exception {
        PrologNode node = new PrologNode(folder, shell, awk, PrologNode.captured(slurm, job));
        Programs.Ended ended = node.run(name, OPTED_IN);

        if (mib == 0) {
            assertRefused(ended, "has no woolyai_vram on " + name, "--gres=woolyai_vram:");
        } else {
            assertThat(ended.output().lines())
                    .containsExactly(
                            "export WOOLYAI_RESERVED_VRAM_MIB=" + mib,
                            "export WOOLYAI_CLIENT_CONFIG=" + node.config,
                            "export LIB_WOOLY_PATH=" + node.libraries,
                            "export LD_PRELOAD=" + node.preload);
            assertThat(ended.exitCode()).isZero();
        }
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource("environments")
    void theUsersAndTheSitesSettingsAreRespected(
            String shell, String name, String settings, String site, int exit, String lines, int calls)
            throws Exception {
        PrologNode node = node(shell);
        if (!site.isEmpty()) {
            node.chain(site);
        }
        Programs.Ended ended = node.run(
                "gpu01",
                Stream.of(settings.replace("\\n", "\n")
                                .replace("OURS", node.preload.toString())
                                .split(";"))
                        .filter(setting -> !setting.isEmpty())
                        .map(setting -> setting.split("=", 2))
                        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));

        assertThat(ended.output()
                        .lines()
                        // The loader complains of preloads that are no libraries.
                        .filter(line -> !line.startsWith("ERROR: ld.so:")
                                && !line.contains("cannot be preloaded")
                                && !line.isEmpty())
                        .filter(line -> !line.matches(
                                "export (WOOLYAI_RESERVED_VRAM_MIB=40000|WOOLYAI_CLIENT_CONFIG=.*|LIB_WOOLY_PATH=.*)"))
                        .collect(Collectors.joining(";")))
                .isEqualTo(lines.replace("OURS", node.preload.toString()));
        assertThat(ended.output().contains("WOOLYAI_RESERVED_VRAM_MIB")).isEqualTo(exit == 0 && calls > 0);
        assertThat(ended.exitCode()).isEqualTo(exit);
        assertThat(node.calls()).hasSize(calls);
    }

    @ParameterizedTest
    @ValueSource(strings = {"dash", "bash"})
    void aJobThatDidNotOptInGetsNotOneByte(String shell) throws Exception {
        assertThat(node(shell).run("gpu01", Map.of())).isEqualTo(new Programs.Ended(0, ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"dash", "bash"})
    void aSilentControllerIsAskedAtGrowingIntervalsUntilTheTimeIsUp(String shell) throws Exception {
        PrologNode node = node(shell);
        node.silentFor(13);

        assertRefused(node.run("gpu01", OPTED_IN), "did not say within 60 seconds", "Submit it again");
        // At 0, 1, 3, 7, 15, 23, 31, 39, 47 and 55 seconds.
        assertThat(node.calls()).hasSize(10);
        assertThat(node.run("gpu01", OPTED_IN).output()).contains("WOOLYAI_RESERVED_VRAM_MIB=40000\n");
    }

    @Test
    void aJobsLaterTasksReadTheNoteOfItsFirstUnlessOthersCouldHaveWrittenIt() throws Exception {
        PrologNode node = node("dash");
        String first = node.run("gpu01", OPTED_IN).output();

        assertThat(node.run("gpu01", OPTED_IN).output()).isEqualTo(first);
        assertThat(node.calls()).hasSize(1);
        assertThat(node.run("gpu01", Map.of("USE_WOOLY", "1", "SLURM_RESTART_COUNT", "1"))
                        .output())
                .isEqualTo(first);
        assertThat(node.calls()).hasSize(2);
        Files.setPosixFilePermissions(node.notes(), PosixFilePermissions.fromString("rwxrwxrwx"));
        assertThat(node.run("gpu01", OPTED_IN).output()).isEqualTo(first);
        assertThat(node.calls()).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mawk", "gawk", "busybox"})
    void aLineMayNameSeveralNodesAndCountInUnits(String awk) throws Exception {
        String edited = PrologNode.captured("24.11", "40K")
                .replace(" Nodes=gpu01 ", " Nodes=gpu[01-02] ")
                .replace("CNT:40960", "CNT:3G");
        PrologNode node = new PrologNode(folder, "dash", awk, edited);

        assertThat(node.run("gpu02", OPTED_IN).output()).contains("WOOLYAI_RESERVED_VRAM_MIB=3221225472\n");
        assertRefused(node.run("gpu0", OPTED_IN), "has no woolyai_vram");
    }

    @Test
    void aNodeWithoutTheClientSaysSo() throws Exception {
        PrologNode node = node("dash");
        Files.delete(node.preload);

        assertRefused(node.run("gpu01", OPTED_IN), "not installed on gpu01");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "1"})
    void aSitePrologThatHasGoneIsNamed(String optIn) throws Exception {
        PrologNode node = node("dash");
        node.chain("true");
        node.loseTheSitesProlog();

        assertRefused(node.run("gpu01", Map.of("USE_WOOLY", optIn)), "site's prolog cannot be run on gpu01");
    }

    private PrologNode node(String shell) throws IOException {
        return new PrologNode(folder, shell, "awk", PrologNode.captured("24.11", "40000"));
    }

    private static void assertRefused(Programs.Ended ended, String... words) {
        assertThat(ended.output()).contains(words);
        assertThat(ended.output().lines()).allMatch(line -> line.startsWith("print wooly: "));
        assertThat(ended.exitCode()).isOne();
    }

    private static Stream<String[]> rows(String table) {
        return Cases.text(TaskPrologTest.class, table)
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split(" *\\| *"));
    }
}
