package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Layout;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

/** A site where another tool writes Slurm's files. */
@NeedsLab
@Thorough
class GeneratedFilesIT {
    private static final String UNMANAGED = "wooly_manage_slurm=false";

    @Test
    void theLinesThatTheStopPrintsAreAllThatTheSiteHasToAdd() {
        try (Site site = Site.up(SlurmRelease.V24_11, Layout.SHARED)) {
            site.sh("ctl", "sed -i '1i # Ansible managed' " + Site.SLURM_CONF + " && scontrol reconfigure");
            String original = site.lab().read("ctl", Site.SLURM_CONF);
            Map<String, String> before = site.files();
            String stop = site.apply().expectExit(1).stdout();
            assertThat(stop).contains("says \"Ansible managed\"", "wooly_edit_generated_conf", "wooly_manage_slurm");
            assertThat(site.files()).isEqualTo(before);
            assertThat(site.run("plan", "-e", "wooly_edit_generated_conf=true")
                            .expectExit(0)
                            .stdout())
                    .contains("update " + Site.SLURM_CONF);

            assertThat(site.apply("-e", UNMANAGED).expectExit(3).stdout()).contains("+ GresTypes=woolyai_vram");
            assertThat(site.lab().read("ctl", Site.SLURM_CONF)).isEqualTo(original);
            assertThat(site.run("drift", "-e", UNMANAGED).expectExit(2).stdout())
                    .contains("+ TaskProlog=");

            follow(site, stop);
            assertThat(site.apply("-e", UNMANAGED).expectExit(3).stdout()).contains("has not read them");
            site.sh("ctl", "scontrol reconfigure");
            Await.until(
                    "the nodes have read their files",
                    () -> !site.sh("ctl", "scontrol show nodes").contains("SlurmdStartTime=None"));
            assertThat(site.apply("-e", UNMANAGED).expectExit(0).stdout()).contains("gpu[01-02]: verified");
            // With nothing to edit, the other tool is in nobody's way.
            site.run("drift").expectExit(0);
        }
    }

    private static void follow(Site site, String message) {
        String file = "";
        for (String line : message.lines().map(String::strip).toList()) {
            if (line.matches("/\\S+:")) {
                file = line.substring(0, line.length() - 1);
                site.sh("ctl", "touch " + file);
            } else if (line.startsWith("- ")) {
                site.lab().write("ctl", file, site.lab().read("ctl", file).replace(line.substring(2) + "\n", ""));
            } else if (line.startsWith("+ ")) {
                site.lab().write("ctl", file, site.lab().read("ctl", file) + line.substring(2) + "\n");
            }
        }
    }
}
