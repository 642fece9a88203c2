package org.woolyprovision.slurm.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.syntax.Grammar;
import org.woolyprovision.slurm.syntax.OneFile;

class QueueImpactTest {
    private static final Outcome RELOAD =
            Outcome.of(new Change.RunCommand("reload", Command.of("true"), Change.Effect.DECLARED));
    private static final String POOL = ",woolyai_vram(:80000)?";

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "changes.csv", delimiter = ';')
    void theJobsThatStopFittingAreNamed(String name, String pattern, String replacement, String jobs)
            throws IOException {
        for (String version : List.of("22.05", "24.11")) {
            Outcome outcome = impact(version, pattern, replacement).on(RELOAD, false);

            boolean old = version.equals("22.05");
            assertThat(String.join(" ", named(String.join("\n", outcome.known().warnings()))))
                    .as(version)
                    .isEqualTo(Objects.toString(jobs, "")
                            .replace("C", old ? "15" : "14")
                            .replace("H", old ? "16" : "15"));
            assertThat(outcome.changes()).isEqualTo(RELOAD.changes());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"22.05", "24.11"})
    void aNameLeavesGresTypesUnderPendingJobsOnlyByForce(String version) throws IOException {
        QueueImpact impact = impact(version, POOL, "");

        Outcome waits = impact.on(RELOAD, false);
        assertThat(waits.changes()).isEmpty();
        assertThat(waits.known().verdict()).isEqualTo(Result.Verdict.DEFERRED);
        assertThat(waits.known().message())
                .contains(
                        "2 (user1): woolyai_vram:70000, in the partition main\n",
                        "9_[1-3] (user1): gpu:h100:1 and woolyai_vram:40960, on gpu01, in the partition main\n",
                        "11 (user1): woolyai_vram:60000, in the partition small or main\n");

        Outcome forced = impact.on(RELOAD, true);
        assertThat(forced.changes()).isEqualTo(RELOAD.changes());
        assertThat(named(forced.known().warnings().get(0))).containsExactly("2", "9_[1-3]", "11");
    }

    @Test
    void aQueueThatWasCutShortKeepsEveryName() throws IOException {
        Queue queue = Queue.parse(text("queue-24.11.txt").replaceFirst("(?s)\njob\t2\t.*", "\njob\t2"), false);
        SlurmConf files = conf(POOL, "");

        assertThat(new QueueImpact(queue, files).on(RELOAD, false).changes()).isEmpty();
    }

    @Test
    void aGresTypeThatImitatesALineMakesNoJob() throws IOException {
        assertThat(text("queue-22.05.txt")).contains("job 98 98 root");
        assertThat(Queue.parse(text("queue-22.05.txt"), true).jobs())
                .hasSize(16)
                .allMatch(job -> job.user().equals("user1"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            a;true
            c;false
            a&b;true
            a,c;false
            c|b;true
            a|b&c;false
            a|(b&c);true
            [c|a]&b;true
            [c|d];false
            [(c&d)*2&a*1];true
            c&a*2;false
            a);true
            """)
    void aConstraintIsReadFromLeftToRight(String constraint, boolean admits) {
        assertThat(Constraint.admits(constraint, Set.of("a", "b"))).isEqualTo(admits);
    }

    private static QueueImpact impact(String version, String pattern, String replacement) throws IOException {
        return new QueueImpact(Queue.parse(text("queue-" + version + ".txt"), true), conf(pattern, replacement));
    }

    private static SlurmConf conf(String pattern, String replacement) throws IOException {
        return SlurmConf.of(OneFile.of(text("slurm.conf").replaceAll(pattern, Objects.toString(replacement, "")))
                .tree(Grammar.SLURM_CONF));
    }

    private static List<String> named(String text) {
        return Pattern.compile("(\\S+) \\(user1\\)")
                .matcher(text)
                .results()
                .map(job -> job.group(1))
                .sorted(Comparator.comparing(id -> Integer.valueOf(id.split("\\D", 2)[0])))
                .toList();
    }

    private static String text(String name) throws IOException {
        try (InputStream data = QueueImpactTest.class.getResourceAsStream(name)) {
            return new String(data.readAllBytes(), UTF_8);
        }
    }
}
