package org.woolyprovision.slurm.module;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.testing.LocalHost;
import org.woolyprovision.engine.testing.ModuleContract;

class SlurmMatchModuleTest {
    private static final String HEAD = "ClusterName=c\nSlurmctldHost=h\n";
    private static final String ORIGINAL = HEAD + "NodeName=n1 CPUs=2  # rack\nNodeName=n2 CPUs=2\n";

    @TempDir
    Path folder;

    @Test
    void aCopyWhoseRangesAreSplitOtherwiseGetsTheOriginalsBytes() throws IOException {
        ModuleContract.check(folder, new SlurmMatchModule(), copy(HEAD + "NodeName=n[1-2] CPUs=2  # rack\n"));
        assertThat(matched(HEAD + "NodeName=n[1-2] CPUs=2  # rack\n")).isEqualTo(ORIGINAL);
    }

    @Test
    void aCopyThatMeansSomethingElseOrHasItsOwnLinesIsLeftAlone() throws IOException {
        for (String own : List.of(HEAD + "NodeName=n[1-2] CPUs=4\n", HEAD + "# mine\nNodeName=n[1-2] CPUs=2\n")) {
            assertThat(matched(own)).isEqualTo(own);
        }
    }

    private String matched(String text) throws IOException {
        try (LocalHost host = new LocalHost()) {
            host.apply(new SlurmMatchModule(), copy(text));
        }
        return Files.readString(folder.resolve("slurm.conf"));
    }

    private SlurmMatchModule.Args copy(String text) throws IOException {
        HostPath path = new HostPath(
                Files.writeString(folder.resolve("slurm.conf"), text).toString());
        return new SlurmMatchModule.Args(
                path, List.of(Base64.getEncoder().encodeToString(ORIGINAL.getBytes(UTF_8))), Optional.empty());
    }
}
