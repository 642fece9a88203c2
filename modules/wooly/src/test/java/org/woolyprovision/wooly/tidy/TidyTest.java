package org.woolyprovision.wooly.tidy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.testing.LocalHost;
import org.woolyprovision.engine.testing.ModuleContract;

class TidyTest {
    @TempDir
    Path node;

    @Test
    void aPartThatMovesLeavesNothingAndOneThatIsNotNamedStays() throws IOException {
        HostPath record = path("record");
        WoolyTidy.Args first =
                new WoolyTidy.Args(record, Map.of("guide", List.of(file("old")), "module", List.of(file("module"))));
        WoolyTidy.Args moved = new WoolyTidy.Args(record, Map.of("guide", List.of(file("new"))));

        try (LocalHost host = new LocalHost()) {
            host.apply(new WoolyTidy(), first);
            ModuleContract.check(node, new WoolyTidy(), moved);
            host.apply(new WoolyTidy(), moved);
            assertThat(node.toFile().list()).containsExactlyInAnyOrder("record", "new", "module");

            host.apply(new WoolyTidy(), new WoolyTidy.Args(record, Map.of("guide", List.of(), "module", List.of())));
            assertThat(node).isEmptyDirectory();
        }
    }

    @Test
    void onlyAFolderOfWoolysThatIsLeftEmptyGoes() throws IOException {
        List<HostPath> files = List.of(file("woolyai/a"), file("woolyai-shared/a"), file("lib/a"), path("missing"));
        file("woolyai-shared/theirs");
        try (LocalHost host = new LocalHost()) {
            host.apply(
                    new WoolyRemove(),
                    new WoolyRemove.Args(
                            files,
                            Optional.empty(),
                            List.of(path("woolyai"), path("woolyai-shared"), path("lib")),
                            false));
        }

        assertThat(node.toFile().list()).containsExactlyInAnyOrder("woolyai-shared", "lib");
        assertThat(node.resolve("woolyai-shared").toFile().list()).containsExactly("theirs");
    }

    @Test
    void aFolderThatWasTakenForAFileStaysAndSoDoesWhatOthersMayShare() throws IOException {
        file("docs/theirs");
        // Neither is /proc among the local file systems.
        List<HostPath> files = List.of(path("docs"), new HostPath("/proc/version"));
        try (LocalHost host = new LocalHost()) {
            host.apply(new WoolyTidy(), new WoolyTidy.Args(path("record"), Map.of("guide", List.of(path("docs")))));
            host.apply(new WoolyTidy(), new WoolyTidy.Args(path("record"), Map.of("guide", List.of())));

            assertThat(host.plan(new WoolyRemove(), new WoolyRemove.Args(files, Optional.empty(), List.of(), false))
                            .changes())
                    .isEmpty();
            assertThat(host.plan(new WoolyRemove(), new WoolyRemove.Args(files, Optional.empty(), List.of(), true))
                            .changes())
                    .hasSize(1);
        }

        assertThat(node.resolve("docs/theirs")).exists();
    }

    private HostPath path(String name) {
        return new HostPath(node.resolve(name).toString());
    }

    private HostPath file(String name) throws IOException {
        Files.createDirectories(node.resolve(name).getParent());
        Files.writeString(node.resolve(name), name);
        return path(name);
    }
}
