package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.woolyprovision.lab.Layout;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;

/** The reload's stages on their own, as an owed handler runs them: with none of the bundled playbook's checks before. */
@NeedsLab
class ReloadIT {

    @Test
    void aReloadSparesTheJobsOfADroppedPartitionAndWaitsForNoNodeThatWasDown() {
        try (Site site = Site.up(SlurmRelease.V24_11, Layout.SHARED)) {
            site.add("reload.yml", """
                    - hosts: ctl
                      become: true
                      gather_facts: false
                      tasks:
                        - slurm_reload: {stage: prepare}
                        - slurm_reload: {stage: controller}
                        - slurm_reload: {stage: settle, nodes: "gpu[01-02]", timeout: 60}
                    """);
            site.sh("ctl", "echo PartitionName=old Nodes=gpu01 >>" + Site.SLURM_CONF + " && scontrol reconfigure");
            String job = site.hold("--partition=old", "--mem=100");
            site.awaitState(job, "RUNNING");
            site.sh("ctl", "sed -i /PartitionName=old/d " + Site.SLURM_CONF);
            assertThat(reload(site).expectExit(1).stdout()).contains("no longer has old");
            assertThat(site.state(job)).startsWith("RUNNING");

            site.cancelJobs();
            site.sh("gpu02", "systemctl stop slurmd");
            site.markDown("gpu02", "repair");
            reload(site).expectExit(0);
            assertThat(site.node("gpu01,gpu02", "%P %E")).isEqualTo("main* none\nmain* repair");
        }
    }

    private static Result reload(Site site) {
        return site.program().run(List.of("apply", "reload.yml"));
    }
}
