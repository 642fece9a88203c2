package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.Layout;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

/** The HyperPod example, run on the controller as its admin would. The test plays the cloud's agent. */
@NeedsLab
@Thorough
class CloudIT {
    private static final String CONF = "/opt/slurm/etc/slurm.conf";
    private static final String FOLDER = "/fsx/wooly";
    private static final String NODE = "ip-192-0-2-12";

    @Test
    void aReplacedNodeSetsItselfUpAndTheControllerPutsTheSettingsBack() {
        try (Site site = Site.up(SlurmRelease.V24_11, Layout.HYPERPOD)) {
            Lab lab = site.lab();
            site.sh("ctl", "echo 'PartitionName=gpu Nodes=ip-192-0-2-[11-12]' >>" + CONF + "; scontrol reconfigure");
            String generated = lab.read("ctl", CONF);
            install(site, "ctl");
            lab.bring("ctl", lab.site() + "/.lab", "/root/.ssh", "id_ed25519");
            onController(site, "apply site.yml").expectExit(0);
            assertThat(site.sh("ctl", "systemctl is-enabled woolyai-keeper.timer"))
                    .isEqualTo("enabled");

            lab.replace("gpu02");
            site.sh("gpu02", "systemctl stop slurmd");
            install(site, "gpu02");
            assertThat(lab.exec(
                                    "gpu02",
                                    "sh",
                                    "-c",
                                    "cd " + FOLDER + "; wooly-provision apply site.yml -c local -l " + NODE)
                            .expectExit(1)
                            .stdout())
                    .contains("wooly.provision.node");
            // Without munge, the node cannot reach the controller.
            site.sh("gpu02", "systemctl stop munge");
            assertThat(lab.exec("gpu02", FOLDER + "/boot.sh").expectExit(0).stdout())
                    .contains("try the server")
                    .doesNotContain("Hold the hosts");
            site.sh("gpu02", "systemctl start munge; rm " + Site.CLIENT_CONFIG);
            assertThat(lab.exec("gpu02", FOLDER + "/boot.sh").expectExit(0).stdout())
                    .contains("try the server", "Hold the hosts");
            site.sh("gpu02", "systemctl start slurmd");
            assertThat(share(site)).isEqualTo("5000");

            lab.write("ctl", CONF, generated);
            site.sh("ctl", "scontrol reconfigure");
            Await.until(
                    "the pool is gone",
                    () -> lab.exec("ctl", "sinfo", "-h", "-o", "%G").stdout().equals("(null)\n"));
            site.sh(
                    "ctl",
                    "cd /run/systemd/system; mkdir woolyai-keeper.timer.d; printf '[Timer]\\nOnActiveSec=1\\nOnUnitInactiveSec=1\\n' >woolyai-keeper.timer.d/soon.conf;"
                            + " systemctl daemon-reload; systemctl restart woolyai-keeper.timer");
            // The first run puts the settings back, and the second finds nothing to do.
            Await.until("the keeper has run twice", () -> runs(site) >= 2);

            assertThat(log(site)).contains("verified");
            assertThat(share(site)).isEqualTo("5000");
            site.sh(
                    "ctl",
                    "systemctl stop woolyai-keeper.timer; systemctl start woolyai-keeper.service; systemctl start woolyai-keeper.service");
            assertThat(runs(site)).as(log(site)).isEqualTo(2);
            onController(site, "apply site.yml -e '{wooly_keeper_dir: null}'").expectExit(0);
            assertThat(site.sh("ctl", "find /etc -name 'woolyai-keeper*'")).isEmpty();
        }
    }

    private static String log(Site site) {
        return site.sh("ctl", "journalctl -o cat -u woolyai-keeper.service");
    }

    private static long runs(Site site) {
        return log(site).lines().filter(line -> line.equals("RECAP")).count();
    }

    private static String share(Site site) {
        return site.srun(
                        "--nodelist=" + NODE,
                        "--gres=woolyai_vram:5000",
                        Site.OPT_IN,
                        "printenv",
                        "WOOLYAI_RESERVED_VRAM_MIB")
                .text();
    }

    private static Result onController(Site site, String arguments) {
        return site.lab().exec("ctl", "sh", "-c", "cd " + FOLDER + " && wooly-provision " + arguments);
    }

    /** What the cluster's shared file system would hold. */
    private static void install(Site site, String host) {
        Lab lab = site.lab();
        lab.bringProgram(host);
        lab.bring(host, Lab.CHECKOUT + "/inventory/hyperpod", FOLDER, ".");
        lab.bring(host, lab.site().toString(), FOLDER, "license.json", "server-image.tar", "client-libraries");
        site.sh(
                host,
                "cd " + FOLDER
                        + "; mv client-libraries wooly-client; sed -i s/ubuntu/admin/ group_vars/all.yml;"
                        + " printf '%s\\n' 'wooly_server_archive: server-image.tar' 'wooly_keeper_interval: 3600' >>group_vars/all.yml");
    }
}
