package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

@NeedsLab
class SickNodesIT {

    @Test
    void aSickNodeGetsAllItsProblemsNamedAndStopsNoOther() {
        try (Site site = Site.up(SlurmRelease.V22_05)) {
            site.lab().write("gpu02", "/etc/lab/gpu-profile", "old-driver\n");
            site.sh(
                    "gpu02",
                    "mv /usr/bin/nvidia-container-runtime-hook /root && systemd-run --unit=squatter python3 -m http.server 10000");
            Await.until(
                    "the port is taken",
                    () -> site.sh("gpu02", "cat /proc/net/tcp /proc/net/tcp6").contains(":2710 "));
            site.add("inventory/host_vars/gpu02.yml", "wooly_server_space_mib: 999999999");

            assertThat(site.apply().expectExit(1).stdout())
                    .contains(
                            "needs 525 or newer",
                            "Upgrade the driver",
                            "NVIDIA Container Toolkit is missing",
                            "port 10000 is taken by python3",
                            "999999999 are needed");
            assertThat(site.srun("--gres=woolyai_vram:1000", Site.OPT_IN, "hostname")
                            .text())
                    .isEqualTo("gpu01");
            assertThat(site.srun("--nodelist=gpu02", "hostname").text()).isEqualTo("gpu02");
            assertThat(site.node("gpu02", "%G")).isEqualTo("(null)");
            assertThat(site.sh("gpu02", "ls /etc /usr/local/lib")).doesNotContain("woolyai");
            site.assertCopiesAreEqual();

            site.lab().write("gpu02", "/etc/lab/gpu-profile", "h100x8\n");
            site.sh("gpu02", "mv /root/nvidia-container-runtime-hook /usr/bin && systemctl stop squatter");
            site.apply("-e", "wooly_server_space_mib=1").expectExit(0);
            assertThat(site.node("gpu02", "%G %f"))
                    .startsWith("woolyai_vram:" + (8 * 81_559 - 2048))
                    .endsWith("woolyai_gpu_count_8");
            site.assertCopiesAreEqual();
        }
    }

    @Test
    @Thorough
    void librariesForAnotherProcessorAndAGpuOfUnknownSizeAreProblems() throws IOException {
        try (Site site = Site.up(SlurmRelease.V24_11)) {
            Path library = site.lab().site().resolve("client-libraries/libwooly.so");
            byte[] bytes = Files.readAllBytes(library);
            int machineField = 18;
            int powerPc = 21;
            bytes[machineField] = (byte) powerPc;
            Files.write(library, bytes);
            site.lab().write("gpu01", "/etc/lab/gpu-profile", "gb10\n");
            assertThat(site.run("plan", "-e", "{wooly_unified_models: []}")
                            .expectExit(1)
                            .stdout())
                    .contains("built for ppc64le", "Set wooly_pool_mib for this host");
        }
    }

    @Test
    @Thorough
    void whenMostNodesAreSickNothingIsChangedAnywhere() {
        try (Site site = Site.up(SlurmRelease.V24_11)) {
            site.lab().write("gpu01", "/etc/lab/gpu-profile", "mismatch\n");
            site.lab().write("gpu02", "/etc/lab/gpu-profile", "hang\n");
            Map<String, String> before = site.files();
            Result apply = site.apply("-e", "wooly_gpu_timeout=2").expectExit(1);
            assertThat(apply.stdout())
                    .contains(
                            "differ in version", "did not answer within 2 seconds", "Nothing was changed on any host");
            assertThat(site.files()).isEqualTo(before);
        }
    }

    @Test
    @Thorough
    void aServerThatRefusesItsLicenceKeepsItsNodeOutOfThePoolUntilItIsMended() {
        try (Site site = Site.up(SlurmRelease.V24_11)) {
            site.add("expired.json", "{\"key\": \"expired\"}");
            site.add("inventory/host_vars/gpu02.yml", "wooly_license_file: expired.json");
            for (int attempt = 0; attempt < 2; attempt++) {
                assertThat(site.apply().expectExit(1).stdout())
                        .contains("gpu02", "The server ended before it was ready");
                assertThat(site.node("gpu02", "%G")).isEqualTo("(null)");
            }
            site.assertCopiesAreEqual();
            site.apply("-e", "wooly_license_file=license.json").expectExit(0);
            assertThat(site.node("gpu02", "%G")).isEqualTo("woolyai_vram:" + Site.POOL);
        }
    }
}
