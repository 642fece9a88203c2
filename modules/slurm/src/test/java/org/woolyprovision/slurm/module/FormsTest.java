package org.woolyprovision.slurm.module;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.GresRecord;
import org.woolyprovision.slurm.syntax.ConfFile;

class FormsTest {
    @TestFactory
    Stream<DynamicTest> aFormIsEditedAndRestoredOrElseRefusedWithItsLine() {
        return Stream.of("22.05", "24.11")
                .flatMap(release -> Form.all(release).stream())
                .map(form -> DynamicTest.dynamicTest(
                        form.folder().release() + ": " + form.title(),
                        () -> form.refusedAt()
                                .ifPresentOrElse(
                                        place -> assertThatThrownBy(() -> Trial.on(form.folder(), 0)
                                                        .addPool(form.folder()))
                                                .hasMessageStartingWith("/etc/slurm/" + place + ":"),
                                        () -> checkProperties(form.folder(), 0))));
    }

    @Tag("slow")
    @TestFactory
    Stream<DynamicTest> generatedFilesAreKeptEditedOnceAndRestored() {
        return LongStream.range(0, 300)
                .mapToObj(seed -> DynamicTest.dynamicTest(
                        "seed " + seed,
                        () -> checkProperties(GeneratedFolder.of(seed, seed % 2 == 0 ? "22.05" : "24.11"), seed)));
    }

    private static void checkProperties(ConfFolder original, long seed) {
        original.files()
                .forEach((name, text) -> assertThat(
                                ConfFile.parse(name, text.getBytes(UTF_8)).bytes())
                        .isEqualTo(text.getBytes(UTF_8)));
        Trial trial = Trial.on(original, seed);

        ConfFolder edited = trial.addPool(original);
        ConfFolder restored = trial.removePool(edited);
        ConfFolder refitted = trial.replaceGpus(edited);

        edited.meaning().nodes().forEach((name, node) -> {
            boolean chosen = trial.nodes().contains(name);
            assertThat(Gres.totals(node.gres()).get("pool")).isEqualTo(chosen ? 9L : null);
            assertThat(node.features().contains("pooled")).isEqualTo(chosen);
            assertThat(edited.resources().recordsOf(name, "pool")).hasSize(chosen ? 1 : 0);
            assertThat(records(restored, name)).isEqualTo(records(original, name));
            if (!chosen) {
                assertThat(records(refitted, name)).isEqualTo(records(original, name));
            }
        });
        assertThat(trial.addPool(edited)).isEqualTo(edited);
        assertThat(trial.removePool(restored)).isEqualTo(restored);
        assertThat(trial.replaceGpus(refitted)).isEqualTo(refitted);
        assertThat(restored.meaning().nodes()).isEqualTo(original.meaning().nodes());
        assertThat(restored.meaning().partitions()).isEqualTo(original.meaning().partitions());
        assertThat(restored.meaning().items("GresTypes"))
                .isEqualTo(original.meaning().items("GresTypes"));
        original.files().forEach((name, text) -> {
            for (ConfFolder later : List.of(edited, restored, refitted)) {
                assertThat(comments(later.text(name))).isEqualTo(comments(text));
                if (text.contains("\r\n")) {
                    assertThat(later.text(name).replace("\r\n", "")).doesNotContain("\n");
                }
            }
        });
    }

    private static List<Map<String, String>> records(ConfFolder folder, String node) {
        return folder.resources().recordsOf(node).stream()
                .map(record -> GresRecord.meaningOf(record.line()))
                .toList();
    }

    private static List<String> comments(String text) {
        return text.replace("\\#", "")
                .lines()
                .filter(line -> line.contains("#"))
                .map(line -> line.substring(line.indexOf('#')).strip())
                .toList();
    }
}
