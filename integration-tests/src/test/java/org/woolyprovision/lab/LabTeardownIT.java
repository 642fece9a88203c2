package org.woolyprovision.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@NeedsLab
class LabTeardownIT {

    @Test
    void downLeavesNothingButTheUsersOwnFiles() throws IOException {
        try (Lab lab = Lab.up(SlurmRelease.V22_05);
                Running command = lab.start("sh", "-c", "echo started; exec sleep infinity")) {
            Await.until("the command has started", () -> command.output().contains("started"));
            Footprint footprint = Footprint.of(lab);
            assertThat(footprint.survivors()).contains(command.pid()).hasSizeGreaterThan(Lab.HOSTS.size());
            Path added = Files.writeString(lab.site().resolve("inventory/notes.txt"), "mine\n");
            Path edited = Files.writeString(lab.site().resolve("site.yml"), "# mine\n");
            assertThat(lab.script("up").expectExit(1).stderr()).contains("already running");

            lab.script("down").expectExit(0);

            assertIsGone(footprint);
            try (Stream<Path> left = Files.walk(lab.site())) {
                assertThat(left).containsExactlyInAnyOrder(lab.site(), added.getParent(), added, edited);
            }
            lab.script("down").expectExit(0);
            assertThat(lab.exec("ctl", "true").expectExit(1).stderr()).contains("no lab is running");
        }
    }

    @Test
    void aLabGoesDownByItselfWhenItsOwnerIsKilled() throws IOException {
        try (Running owner = new Running(List.of("sleep", "3600"), new byte[0]);
                Lab lab = Lab.up(SlurmRelease.V24_11, owner.pid())) {
            Footprint footprint = Footprint.of(lab);
            assertThat(footprint.survivors()).hasSizeGreaterThan(Lab.HOSTS.size());

            owner.kill();

            Await.until(
                    "the lab is gone",
                    () -> Files.notExists(footprint.state())
                            && footprint.survivors().isEmpty());
            assertIsGone(footprint);
            assertThat(lab.site()).isEmptyDirectory();
        }
    }

    private static void assertIsGone(Footprint footprint) throws IOException {
        assertThat(footprint.survivors()).isEmpty();
        assertThat(footprint.cgroup()).doesNotExist();
        assertThat(footprint.state()).doesNotExist();
        assertThat(Files.readString(Path.of("/proc/self/mountinfo")))
                .doesNotContain(footprint.state().toString());
    }
}
