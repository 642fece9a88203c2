package org.woolyprovision.slurm.reload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.engine.plan.Command;

/** The script, with a sinfo that shows the given nodes and a scontrol that writes down its updates. */
class DrainsTest {
    private static final String TOO_LOW = "gres/pool count reported lower than configured (1 < 2)";

    @TempDir
    Path folder;

    private String gres = "gpu:h100:2(S:0,1),pool:1K";

    @BeforeEach
    void installTheCommands() throws IOException {
        program("sinfo", "cat nodes");
        program("scontrol", "[ \"$1\" != update ] || printf '%s\\n' \"$*\" >>updates");
        Files.createFile(folder.resolve("updates"));
    }

    @Test
    void onlyWhatTheReloadDidIsUndone() throws IOException, InterruptedException {
        run(
                "note",
                "a|idle|none",
                "aa|idle+drain|fan | left\nsecond",
                "b|idle+drain|gres/gpu lost",
                "c|idle|none",
                "d|down+not_responding|repair",
                "e|mixed|none");

        String said = run(
                "settle 0 a aa d",
                "a|idle+drain|" + TOO_LOW,
                "aa|idle+drain|" + TOO_LOW,
                "b|idle+drain|gres/gpu lost",
                "c|idle+drain|drained meanwhile",
                "d|down|repair",
                "e|mixed+drain|" + TOO_LOW);

        assertThat(said.lines()).containsExactly("skipped d", "restored aa", "resumed a", "resumed e");
        assertThat(folder.resolve("updates"))
                .hasContent("update NodeName=aa Reason=\"fan | left\nsecond\"\nupdate NodeName=a,e State=RESUME");
        assertThat(folder.resolve("memo")).doesNotExist();
    }

    @Test
    void aLaterRunFinishesForOneThatDiedOrLeftANodeInvalid() throws IOException, InterruptedException {
        String[] invalid = {"a|idle+drain+invalid_reg|" + TOO_LOW, "b|idle+drain+invalid_reg|" + TOO_LOW};
        run("note", "a|idle|none", "b|idle+drain|fan");
        gres = "gpu:2,pool:2K";
        run("note", invalid);
        assertThat(run("settle 0 a b", invalid)).isEmpty();
        run("note a b", invalid);

        assertThat(run("settle 0 a b", "a|idle+drain|" + TOO_LOW, "b|idle+drain|" + TOO_LOW)
                        .lines())
                .containsExactly("restored b", "resumed a");
    }

    @Test
    void aNodeThatWasInvalidBeforeIsResumedOnlyIfTheEditIsToMendIt() throws IOException, InterruptedException {
        run("note a", "a|idle+drain+invalid_reg|" + TOO_LOW, "b|idle+drain+invalid_reg|" + TOO_LOW);

        assertThat(run("settle 0 a b", "a|idle+drain|" + TOO_LOW, "b|idle+drain|" + TOO_LOW)
                        .lines())
                .containsExactly("resumed a");
    }

    @Test
    void aNodeThatIsDownOrFailingGetsItsReasonBackAndIsNotResumed() throws IOException, InterruptedException {
        run("note c", "a|down|repair", "b|idle+fail|disk", "c|idle+fail+invalid_reg|" + TOO_LOW);

        run("settle 0", "a|down|" + TOO_LOW, "b|idle+fail|" + TOO_LOW, "c|idle+fail|" + TOO_LOW);

        assertThat(folder.resolve("updates"))
                .hasContent("update NodeName=a Reason=\"repair\"\nupdate NodeName=b Reason=\"disk\"");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "true | gpu:2,pool:1024 | pool | false",
                "false | gpu:2,pool:1024 | gpu | false",
                "true | gpu:2,pool:2K | gpu | false",
                "false | gpu:2,pool:2K | gpu | false",
                "true | gpu:2,pool:2K | pool | true",
                "false | gpu:2,pool:2K | pool | true",
                "true | gpu:2,pool:1K,shard:8 | shard | true"
            })
    void aLaterRunResumesOnlyOverAGresWhoseCountChanged(boolean settled, String after, String blamed, boolean resumed)
            throws IOException, InterruptedException {
        String silent = "a|idle+not_responding|none";
        String drained = "a|idle+drain|gres/" + blamed + " count reported lower than configured (1 < 2)";
        run("note", silent);
        gres = after;
        if (settled) {
            run("settle 0", silent);
            run("note", silent);
            run("settle 0", silent);
        }

        run("note", drained);

        assertThat(run("settle 0", drained)).isEqualTo(resumed ? "resumed a\n" : "");
    }

    @Test
    void theCountThatAnInvalidNodeReportsIsNoChangeOfOurs() throws IOException, InterruptedException {
        String lost = "gres/gpu count reported lower than configured (1 < 2)";
        run("note", "a|idle|none");
        gres = "gpu:1,pool:1K";
        run("settle 0", "a|idle+drain+invalid_reg|" + lost);
        gres = "gpu:2,pool:1K";
        run("note", "a|idle+drain|" + lost);

        assertThat(run("settle 0", "a|idle+drain|" + lost)).isEmpty();
    }

    private void program(String name, String body) throws IOException {
        assertThat(Files.writeString(folder.resolve(name), "#!/bin/sh\n" + body + "\n")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
    }

    private String run(String action, String... nodes) throws IOException, InterruptedException {
        Files.writeString(
                folder.resolve("nodes"),
                Stream.of(nodes)
                        .map(node -> node.replaceFirst("^[^|]*\\|[^|]*\\|", "$0" + gres + "|") + "\037\n")
                        .collect(Collectors.joining()));
        String script = Command.script(Drains.class, "drains.sh").script().orElseThrow();
        List<String> words = new ArrayList<>(List.of("sh", "-c", script, "sh", "./scontrol", "./sinfo", "./memo"));
        words.addAll(List.of(action.split(" ")));
        Process process = new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(said).isZero();
        return said;
    }
}
