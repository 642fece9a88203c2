package org.woolyprovision.wooly.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.testing.LocalHost;
import org.woolyprovision.engine.yaml.Cases;

/** The readers, on what a real H100 gave. */
class RealCardTest {
    private static final Duration LIMIT = Duration.ofSeconds(30);
    private static final String UUID = "GPU-3f4f83db-35dc-6207-61ba-d199ec26a85a";

    @Test
    void theQueryGivesItsCard() {
        assertThat(Gpus.within(LIMIT)
                        .parse(CommandResult.of(0, Cases.text(RealCardTest.class, "h100/query.csv"), ""))
                        .cards())
                .containsExactly(new Gpu(0, UUID, "NVIDIA H100 80GB HBM3", Optional.of(81559L), "580.178.04", false));
    }

    @Test
    void theReportGivesItsDeviceFile(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("report"), Cases.text(RealCardTest.class, "h100/report.xml"));
        Files.writeString(folder.resolve("nvidia-smi"), "#!/bin/sh\ncat \"${0%/*}/report\"\n")
                .toFile()
                .setExecutable(true);
        try (LocalHost host = new LocalHost()) {
            CommandResult result = host.run(
                    new DeviceFiles(LIMIT).command().withEnvironment(Map.of("PATH", folder + ":/usr/bin:/bin")));

            assertThat(result.stdout()).matches(UUID + " /dev/nvidia0( missing)?\n");
        }
    }
}
