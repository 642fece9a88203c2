package org.woolyprovision.slurm.module;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.testing.LocalHost;
import org.woolyprovision.engine.testing.ModuleContract;

/**
 * Runs the cases in {@code MODULE.txt}. Each has a title after {@code ===}, a line of arguments, the files under
 * {@code --- NAME}, and then either each changed file under {@code --- becomes NAME} or phrases under {@code ---
 * refused}.
 */
class EditingModulesTest {
    @TempDir
    static Path folders;

    @TestFactory
    Stream<DynamicTest> anEditGivesExactlyTheseFilesWithEitherLineEnding() {
        return Stream.of("slurm_conf", "slurm_node", "slurm_partition", "slurm_gres")
                .flatMap(Example::in)
                .map(example -> DynamicTest.dynamicTest(example.table() + ": " + example.title(), () -> {
                    check(example, "\n");
                    if (!example.parts().containsValue("")) {
                        check(example, "\r\n");
                    }
                }));
    }

    @TestFactory
    Stream<DynamicTest> eachModuleKeepsTheContract() {
        return Stream.of("slurm_conf", "slurm_node", "slurm_partition", "slurm_gres")
                .map(module -> Example.in(module).findFirst().orElseThrow())
                .map(example -> DynamicTest.dynamicTest(example.table(), () -> {
                    Path folder = layOut(example);
                    assertThat(ModuleContract.check(folder, new Task(), arguments(example, folder))
                                    .changed())
                            .isTrue();
                }));
    }

    @Test
    void aNewGresConfCanBeReadByAllAndIsOwnedAsSlurmConfIs() throws IOException {
        Example example = Example.in("slurm_gres").findFirst().orElseThrow();
        Path folder = layOut(example);
        try (LocalHost host = new LocalHost()) {
            FileState slurmConf = host.view().stat(new HostPath(folder + "/slurm.conf"));

            Change.WriteFile write = (Change.WriteFile)
                    host.plan(new Task(), arguments(example, folder)).changes().get(0);

            assertThat(write.attributes().mode()).contains(FileMode.parse("0644"));
            assertThat(write.attributes().owner()).contains(slurmConf.owner().name());
        }
    }

    private static void check(Example example, String lineEnding) {
        Path folder = Path.of("/etc/slurm");
        Map<String, String> files = new HashMap<>();
        Map<String, String> expected = new HashMap<>();
        example.parts()
                .forEach((name, text) -> (name.startsWith("becomes ") ? expected : files)
                        .put(folder + "/" + name.replace("becomes ", ""), text.replace("\n", lineEnding)));
        Supplier<List<Change>> plan = () -> new Task()
                .plan(arguments(example, folder), new FilesInMemory(files))
                .changes();
        String refusal = example.parts().get("refused");
        if (refusal != null) {
            assertThatThrownBy(plan::get)
                    .isInstanceOfAny(TaskFailure.class, InputException.class)
                    .hasMessageContainingAll(refusal.split("\n"));
            return;
        }
        Map<String, String> written = plan.get().stream()
                .map(Change.WriteFile.class::cast)
                .collect(Collectors.toMap(
                        write -> write.path().text(), write -> write.content().text()));
        assertThat(written).isEqualTo(expected);
        files.putAll(written);
        assertThat(plan.get()).as("a second edit").isEmpty();
    }

    private static Task.Args arguments(Example example, Path folder) {
        String file = example.table().equals("slurm_gres") ? "gres.conf" : "slurm.conf";
        return new Task.Args(example.table(), example.head(), Map.of("path", folder + "/" + file));
    }

    private static Path layOut(Example example) throws IOException {
        Path folder = Files.createTempDirectory(folders, "case");
        for (Map.Entry<String, String> part : example.parts().entrySet()) {
            if (part.getKey().endsWith(".conf") && !part.getKey().startsWith("becomes ")) {
                Path file = folder.resolve(part.getKey());
                Files.createDirectories(file.getParent());
                Files.writeString(file, part.getValue());
            }
        }
        return folder;
    }
}
