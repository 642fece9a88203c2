package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.woolyprovision.cli.SiteFolder.Ran;
import org.woolyprovision.cli.json.DriftDocument;
import org.woolyprovision.cli.report.ReportFolder;
import org.woolyprovision.engine.journal.StateFolder;
import org.woolyprovision.engine.saved.PlanFile;
import org.woolyprovision.engine.saved.SavedPlan;

/**
 * What the program wrote in each format, for one small site in /srv/site. The files never change: a new format gets a
 * new folder.
 */
@Tag("slow")
class StoredFormatsTest {
    private static final Path STORED = Path.of("src/test/resources/stored").toAbsolutePath();

    /** Moves the site here, and gives it to whoever runs the test. */
    private static final String MOVE = """
            cp -R "$1/." . && chmod -R u=rwX,go=rX . && : >ready
            sed -i -e "s,/srv/site,$PWD,g" -e "s/\\"owner\\":0,\\"group\\":0/\\"owner\\":$(id -u),\\"group\\":$(id -g)/g" \\
                -e "s/\\"user\\":\\"root\\"/\\"user\\":\\"$(id -un)\\"/" state/runs/*/*.json
            """;

    @TempDir
    Path folder;

    static IntStream journalFormats() {
        return IntStream.rangeClosed(1, StateFolder.FORMAT);
    }

    static IntStream planFormats() {
        return IntStream.rangeClosed(1, PlanFile.FORMAT);
    }

    static IntStream reportFormats() {
        return IntStream.rangeClosed(1, DriftDocument.FORMAT_VERSION);
    }

    @ParameterizedTest
    @MethodSource("journalFormats")
    void aJournalIsShownAndTakenBack(int format) throws Exception {
        SiteFolder site = siteWithJournal(format);

        String id = (String) site.run("history", "--format=json").json("history.runs.0.id");
        assertThat(site.run("history", id).out()).contains("head1", "+TaskProlog=/p.sh", "node/link", "node/gone");

        Ran rollback = site.run("rollback");
        assertThat(rollback.exit()).as(rollback.all()).isZero();
        assertThat(folder.resolve("node").toFile().list()).containsExactlyInAnyOrder("slurm.conf", "gone");
        assertThat(folder.resolve("node/slurm.conf")).hasContent("ClusterName=c\nSlurmctldHost=ctl\n");
        assertThat(folder.resolve("node/gone")).hasContent("old\n");
    }

    @ParameterizedTest
    @MethodSource("journalFormats")
    void theHandlerThatAJournalOwesIsRun(int format) throws Exception {
        Ran apply = siteWithJournal(format).run("apply", "site.yml", "-e", "text=new");

        assertThat(apply.out()).contains("Reload").doesNotContain("Add a file");
        assertThat(folder.resolve("state/owed.json")).doesNotExist();
    }

    @ParameterizedTest
    @MethodSource("planFormats")
    void aPlanIsUnsealedWhole(int format) {
        Path stored = STORED.resolve("plan-" + format);

        SavedPlan plan = new PlanFile(stored.resolve("change.plan")).read(List.of(stored.resolve("plan.key")));

        assertThat(plan.folder()).isEqualTo(Path.of("/srv/site"));
        assertThat(plan.flags()).containsEntry("PLAYBOOK", List.of("/srv/site/site.yml"));
        assertThat(plan.extraVariables()).containsExactly("text=new");
        assertThat(plan.inputs().toString()).contains("/srv/site/inventory/hosts");
        assertThat(plan.findings().toString()).contains("/srv/site/node/slurm.conf", "/srv/site/node/d/new", "gpu01");
    }

    @ParameterizedTest
    @MethodSource("reportFormats")
    void aReportIsReadAndMergedWithAllItsFindings(int format) throws IOException {
        Path stored = STORED.resolve("report-" + format);
        assertThat(ReportFolder.latest(stored, "site").orElseThrow().outcome()).isEqualTo("drift");

        Ran merged = new SiteFolder(folder)
                .run(
                        "report",
                        "merge",
                        stored + "/site-latest.json",
                        "-i",
                        "gpu01,",
                        "--max-age",
                        "999999999",
                        "--report",
                        "merged.json");

        assertThat(merged.exit()).as(merged.all()).isEqualTo(2);
        assertThat(ReportSchema.read(folder.resolve("merged.json")).get("findings"))
                .isEqualTo(new ObjectMapper()
                        .readTree(stored.resolve("site-latest.json").toFile())
                        .get("findings"));
    }

    @Test
    void todaysJsonHasEveryFieldOfItsFormat() throws Exception {
        SiteFolder site = siteWithJournal(1);
        site.run("rollback");
        JsonNode now = new ObjectMapper()
                .readTree(site.run("drift", "site.yml", "-e", "text=new", "--format=json")
                        .out());

        JsonNode then = new ObjectMapper()
                .readTree(STORED.resolve("report-" + now.get("format_version") + "/output.json")
                        .toFile());

        assertThat(fields("", now)).containsAll(fields("", then)).contains(".run.tasks.results.changes.diff STRING");
    }

    private static Set<String> fields(String path, JsonNode node) {
        Set<String> fields = new TreeSet<>(
                node.isValueNode() && !node.isNull() ? Set.of(path + " " + node.getNodeType()) : Set.of());
        if (node.isArray()) {
            node.forEach(item -> fields.addAll(fields(path, item)));
        }
        node.properties().forEach(field -> fields.addAll(fields(path + "." + field.getKey(), field.getValue())));
        return fields;
    }

    private SiteFolder siteWithJournal(int format) throws Exception {
        assertThat(Shell.run(folder, "sh", "-ec", MOVE, "sh", STORED + "/journal-" + format)
                        .all())
                .isEmpty();
        return new SiteFolder(folder);
    }
}
