package org.woolyprovision.slurm.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.syntax.Grammar;
import org.woolyprovision.slurm.syntax.OneFile;

class FileRulesTest {
    static Stream<DoctorCase> cases() {
        return Stream.of("22.05", "24.11").flatMap(version -> DoctorCase.all(version).stream());
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void aFolderDrawsItsFindingsAndEachDiffCuresItsOwn(DoctorCase folder) {
        assertThat(folder.found()).containsExactlyInAnyOrderElementsOf(folder.expected());
        assertThat(folder.findings())
                .allMatch(finding ->
                        finding.place().isPresent() && !finding.fix().text().isBlank());

        List<String> incurable = folder.findings().stream()
                .filter(finding -> finding.fix().patches().isEmpty())
                .map(Finding::id)
                .toList();
        assertThat(folder.cured().findings()).extracting(Finding::id).isEqualTo(incurable);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void windowsLineEndsChangeNothing(DoctorCase folder) {
        Map<String, String> saved = new TreeMap<>(folder.files());
        saved.replaceAll((name, text) -> text.replace("\n", "\r\n"));

        assertThat(folder.with(saved).findings())
                .extracting(finding -> finding.summary() + finding.place())
                .isEqualTo(folder.findings().stream()
                        .map(finding -> finding.summary() + finding.place())
                        .toList());
    }

    @Test
    void aByteOrderMarkIsOneErrorAndHidesNoOther() {
        assertThat(edited(text -> "\uFEFF" + text.replace("GresTypes=gpu\n", ""))
                        .found())
                .containsExactly("line-unreadable", "gres-type-missing");
    }

    @Test
    void aFileOfAnotherKindGivesFewFindings() {
        assertThat(edited(text -> text.replaceAll("(?s).", "$0\0")).found()).containsExactly("line-unreadable");
        assertThat(edited(text -> "some words\n".repeat(5000)).found())
                .hasSizeBetween(1, 60)
                .containsOnly("line-unreadable");
    }

    @Test
    void aMissingSettingIsAnErrorOnlyIfEveryLineWasRead() {
        assertThat(edited(text -> text.replace("ClusterName=c\n", "")).found()).containsExactly("setting-missing");
        assertThat(edited(text -> text.replace("ClusterName=c", "Include /etc/elsewhere.conf")
                                .replace("GresTypes=gpu\n", ""))
                        .found())
                .containsExactly("(line-unreadable)", "(gres-type-missing)");
    }

    @Test
    void confiningJobsTurnsOnACgroupPluginThatIsOff() {
        DoctorCase sound = DoctorCase.all("24.11").get(0);
        Map<String, String> files = new TreeMap<>(sound.files());
        files.put("cgroup.conf", "# ours\nCgroupPlugin=disabled\n");

        assertThat(sound.with(files).cured().files())
                .containsEntry("cgroup.conf", "# ours\nCgroupPlugin=autodetect\nConstrainDevices=yes\n");
    }

    @Test
    void aDiffShowsNoPassword() {
        DoctorCase folder = edited(text -> text.replace("GresTypes=gpu", "AccountingStoragePass=hunter2"));

        assertThat(folder.findings().get(0).fix().patches().get(0).diff())
                .contains("AccountingStoragePass=***")
                .doesNotContain("hunter2");
    }

    @Test
    void aThousandLikeNodesOnTheirOwnLinesAreOneFinding() {
        String lines = IntStream.range(2, 1001)
                .mapToObj(number -> "NodeName=n" + number + " CPUs=4 RealMemory=1000 Gres=gpu:4\n")
                .collect(Collectors.joining());

        assertThat(edited(text -> text + lines).findings()).singleElement().satisfies(finding -> {
            assertThat(finding.id()).isEqualTo("gpu-count-too-low");
            assertThat(finding.nodes()).hasSize(999);
        });
    }

    @Test
    void aPlanIsToldWhatWouldDefeatSharingOnNodesThatHaveNoGresYet() {
        FileTree tree = FileTree.load(
                Grammar.SLURM_CONF,
                OneFile.PATH,
                new OneFile("NodeName=n[1-2] RealMemory=1000\nPartitionName=p Nodes=n1 DefMemPerNode=1000\n"
                        .getBytes(UTF_8)));

        assertThat(SharingRules.beyondPlans(tree, Set.of("n1")))
                .singleElement()
                .asString()
                .contains("partition p", OneFile.PATH + ":2")
                .endsWith("[default-memory-too-large]");
        assertThat(SharingRules.beyondPlans(tree, Set.of("n2"))).isEmpty();
    }

    private static DoctorCase edited(UnaryOperator<String> edit) {
        DoctorCase sound = DoctorCase.all("24.11").get(0);
        Map<String, String> files = new TreeMap<>(sound.files());
        files.compute("slurm.conf", (name, text) -> edit.apply(text));
        return sound.with(files);
    }
}
