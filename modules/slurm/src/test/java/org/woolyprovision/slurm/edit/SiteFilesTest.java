package org.woolyprovision.slurm.edit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.syntax.ConfFile;
import org.woolyprovision.slurm.syntax.OneFile;

/** Tries every {@code .conf} file under the folder that {@code SLURM_CONFIGS} names; without it there are no tests. */
class SiteFilesTest {
    @TestFactory
    List<DynamicTest> aSitesFileIsKeptAndEitherEditedOrRefusedWithALine() throws IOException {
        String folder = System.getenv().getOrDefault("SLURM_CONFIGS", "");
        if (folder.isEmpty()) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(Path.of(folder))) {
            return paths.filter(path -> path.toString().endsWith(".conf"))
                    .sorted()
                    .map(path -> DynamicTest.dynamicTest(path.toString(), () -> check(path)))
                    .toList();
        }
    }

    private static void check(Path path) throws IOException {
        OneFile file = new OneFile(Files.readAllBytes(path));
        assertThat(ConfFile.parse("file", file.content()).bytes()).isEqualTo(file.content());
        try {
            if (path.toString().endsWith("gres.conf")) {
                checkGresConf(file);
            } else if (!path.endsWith("cgroup.conf")) {
                checkSlurmConf(file);
            }
        } catch (InputException refusal) {
            assertThat(refusal.diagnostics().get(0).source())
                    .as(refusal.getMessage())
                    .isPresent();
            System.out.println(path + " is refused: " + refusal.getMessage());
        }
    }

    private static void checkSlurmConf(OneFile file) {
        SlurmConf before = Edits.meaning(file);
        Set<String> some = before.nodes().keySet().stream()
                .filter(node -> node.hashCode() % 3 != 0)
                .collect(Collectors.toSet());

        OneFile edited = Edits.addPool(Edits.addType(file), some, 7);

        assertThat(Edits.meaning(edited).items("GresTypes"))
                .containsAll(before.items("GresTypes"))
                .contains("pool");
        assertThat(Edits.addPool(Edits.addType(edited), some, 7).content()).isEqualTo(edited.content());
        assertThat(Edits.meaning(Edits.removePool(edited, some)).nodes()).isEqualTo(before.nodes());
    }

    private static void checkGresConf(OneFile file) {
        OneFile edited = Edits.describePool(file, Set.of("a"), 7, Set.of("a"));

        assertThat(edited.text()).startsWith(file.text()).contains("NodeName=a Name=pool Count=7");
        assertThat(Edits.describePool(edited, Set.of("a"), 0, Set.of("a"))
                        .text()
                        .strip())
                .isEqualTo(file.text().strip());
    }
}
