package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.woolyprovision.site.LaidOutSite.slurmFilesWritten;
import static org.woolyprovision.site.Site.GRES_CONF;
import static org.woolyprovision.site.Site.SLURM_CONF;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.Lab.Extra;
import org.woolyprovision.lab.Layout;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

/** Each way of distributing Slurm's files, on each version. Every lab has a twist of its own, since a boot is dear. */
@NeedsLab
class LayoutsIT {
    private static final List<String> WITH_BACKUP = List.of("ctl", "ctl2", "gpu01", "gpu02", "cpu01");
    private static final List<String> FIRST_POOLS = List.of("161070 idle none", "100000 idle none");
    private static final List<String> NO_POOLS = List.of("(null) idle none", "(null) idle none");
    private static final List<String> UP_AND_DOWN = List.of("170000 idle none", "90000 idle none");

    @Test
    @Thorough
    void copiesReachTheLoginNodeAndABackupThatIsLaterInCharge() {
        try (Site site = Site.up(SlurmRelease.V22_05, Layout.COPIED, Extra.BACKUP, Extra.LOGIN)) {
            LaidOutSite cluster = new LaidOutSite(site, WITH_BACKUP);
            cluster.checkNodesStrictly(List.of("ctl", "ctl2", "gpu01", "gpu02", "cpu01", "login01"));
            install(cluster);
            assertThat(List.of("ctl2", "login01"))
                    .allSatisfy(host -> assertThat(site.lab().read(host, SLURM_CONF))
                            .isEqualTo(site.lab().read("ctl", SLURM_CONF)));
            assertThat(site.lab().read("ctl2", "/var/log/slurm/slurmctld.log")).doesNotContain("taking over");

            site.sh("ctl2", "scontrol takeover");
            Await.until(
                    "the backup is in charge",
                    () -> site.lab()
                            .exec("ctl2", "sinfo", "-h", "-o", "%T")
                            .stdout()
                            .equals("idle\n"));
            cluster = new LaidOutSite(site, WITH_BACKUP.subList(1, 5));
            cluster.raiseOnePoolAndLowerTheOther();
            assertThat(slurmFilesWritten(cluster.applyAsPlanned(0))).contains("ctl " + SLURM_CONF);
            assertThat(cluster.gpuNodes()).isEqualTo(UP_AND_DOWN);
        }
    }

    @Test
    @Thorough
    void copiesThatIncludeASharedFileAreEditedAroundItWhicheverControllerIsListedFirst() {
        try (Site site = Site.up(SlurmRelease.V24_11, Layout.COPIED, Extra.BACKUP)) {
            LaidOutSite cluster = new LaidOutSite(site, WITH_BACKUP);
            site.lab()
                    .run("sed", "-i", "-e", "/ ctl:/d", "-e", "/ ctl2:/a\\        ctl:", "inventory/hosts.yml")
                    .expectExit(0);
            cluster.checkNodesStrictly(WITH_BACKUP);
            // The one folder that the lab's controllers share.
            String nodes = "/var/lib/slurm/slurmctld/nodes.conf";
            site.sh("ctl", "grep ^NodeName " + SLURM_CONF + " >" + nodes);
            List.of("gpu01", "gpu02", "cpu01")
                    .forEach(host -> site.sh(
                            host, "mkdir -p /var/lib/slurm/slurmctld; grep ^NodeName " + SLURM_CONF + " >" + nodes));
            WITH_BACKUP.forEach(host -> site.sh(
                    host, "sed -i -e /^NodeName=cpu/d -e 's,^NodeName.*,Include " + nodes + ",' " + SLURM_CONF));
            cluster.restartAll();

            assertThat(slurmFilesWritten(install(cluster)))
                    .contains("ctl " + nodes, "gpu01 " + nodes, "ctl2 " + SLURM_CONF)
                    .doesNotContain("ctl2 " + nodes);
            changePools(cluster);
            assertThat(site.lab().read("ctl2", "/var/log/slurm/slurmctld.log")).doesNotContain("taking over");
        }
    }

    @Test
    @Thorough
    void aSharedFolderIsEditedOnceAndTakenBack() {
        try (Site site = Site.up(SlurmRelease.V22_05, Layout.SHARED, Extra.LOGIN)) {
            LaidOutSite cluster = new LaidOutSite(site, Lab.HOSTS);
            cluster.checkNodesStrictly(List.of("ctl"));
            assertThat(slurmFilesWritten(install(cluster))).containsExactly("ctl " + SLURM_CONF, "ctl " + GRES_CONF);
            changePools(cluster);

            site.program().run(List.of("rollback")).expectExit(0);
            assertThat(cluster.gpuNodes()).isEqualTo(FIRST_POOLS);
        }
    }

    @Test
    @Thorough
    void aSharedSlurmConfGoesWithAGresConfOfEachHostsOwn() {
        try (Site site = Site.up(SlurmRelease.V24_11, Layout.SHARED)) {
            LaidOutSite cluster = new LaidOutSite(site, Lab.HOSTS);
            Lab.HOSTS.forEach(host -> site.sh(host, "echo '# " + host + "' >/etc/own-gres.conf"));
            site.sh("ctl", "ln -s /etc/own-gres.conf " + GRES_CONF);
            cluster.checkNodesStrictly(List.of("ctl"));

            assertThat(slurmFilesWritten(install(cluster)))
                    .hasSize(5)
                    .containsOnlyOnce("ctl " + SLURM_CONF)
                    .doesNotContain("gpu01 " + SLURM_CONF);
            changePools(cluster);
            assertThat(site.lab().read("gpu02", GRES_CONF))
                    .startsWith("# gpu02\n")
                    .contains("Count=90000");
        }
    }

    @Test
    @Thorough
    void configlessNodesComeBackFromBeingInvalidAndAnAdminsDrainStays() {
        try (Site site = Site.up(SlurmRelease.V22_05, Layout.CONFIGLESS, Extra.LOGIN)) {
            LaidOutSite cluster = new LaidOutSite(site, Lab.HOSTS);
            cluster.checkNodesStrictly(List.of("ctl"));
            assertThat(slurmFilesWritten(install(cluster))).containsExactly("ctl " + SLURM_CONF, "ctl " + GRES_CONF);
            changePools(cluster);

            // The run fails after the controller's restart, and the nodes register with their old counts.
            site.sh("ctl", "scontrol update NodeName=gpu02 State=DRAIN Reason='fan | \"left\" $HOME [x]'");
            List<String> nodes = List.of("gpu01", "gpu02");
            String broken = "/etc/systemd/system/slurmd.service.d/broken.conf";
            nodes.forEach(host -> site.sh(
                    host, "printf '[Unit]\\nRefuseManualStop=yes\\n' >" + broken + "; systemctl daemon-reload"));
            site.add("inventory/group_vars/all.yml", "wooly_sanity_wait: 3");
            site.apply("-e", "wooly_pool_mib=180000", "-e", "wooly_slurm_wait=5")
                    .expectExit(1);
            Await.until(
                    "both nodes are invalid",
                    () -> cluster.gpuNodes().stream().allMatch(node -> node.contains("inval")));

            nodes.forEach(host -> site.sh(host, "rm " + broken + "; systemctl daemon-reload"));
            // Under the admin's reason, nothing tells that this run will make gpu02 valid.
            assertThat(site.apply("-e", "wooly_pool_mib=180000").expectExit(1).stdout())
                    .contains("gpu01: verified", "Slurm finds the node invalid: fan");
            assertThat(cluster.gpuNodes())
                    .containsExactly("180000 idle none", "180000 drained fan | \"left\" $HOME [x]");
        }
    }

    @Test
    void aConfiglessClusterMayHaveANodeWithItsOwnCopyAndIsTakenBack() {
        try (Site site = Site.up(SlurmRelease.V24_11, Layout.CONFIGLESS, Extra.LOGIN)) {
            LaidOutSite cluster = new LaidOutSite(site, Lab.HOSTS);
            site.sh("cpu01", "cp /run/slurm/conf/* /etc/slurm/ && rm /etc/default/slurmd");
            cluster.checkNodesStrictly(List.of("ctl", "cpu01"));
            String original = site.lab().read("ctl", SLURM_CONF);

            assertThat(slurmFilesWritten(install(cluster)))
                    .containsExactlyInAnyOrder(
                            "ctl " + SLURM_CONF, "ctl " + GRES_CONF, "cpu01 " + SLURM_CONF, "cpu01 " + GRES_CONF);
            String first = Site.json(site.program().run(List.of("history", "--format", "json")))
                    .at("/history/runs/0/id")
                    .asText();
            changePools(cluster);

            site.program().run(List.of("rollback")).expectExit(0);
            site.program().run(List.of("rollback", first)).expectExit(0);
            assertThat(cluster.gpuNodes()).isEqualTo(NO_POOLS);
            assertThat(site.lab().read("gpu01", "/run/slurm/conf/slurm.conf")).isEqualTo(original);
            assertThat(site.lab().asUser("login01", "srun", "-N3", "true").exitCode())
                    .isZero();
        }
    }

    private static List<Site.Change> install(LaidOutSite cluster) {
        cluster.site()
                .add(
                        "inventory/group_vars/wooly_nodes.yml",
                        "wooly_pool_mib: \"{{ 100000 if inventory_hostname == 'gpu02' else none }}\"");
        List<Site.Change> changes = cluster.applyAsPlanned(0);
        assertThat(cluster.gpuNodes()).isEqualTo(FIRST_POOLS);
        return changes;
    }

    private static void changePools(LaidOutSite cluster) {
        cluster.raiseOnePoolAndLowerTheOther();
        cluster.applyAsPlanned(0);
        assertThat(cluster.gpuNodes()).isEqualTo(UP_AND_DOWN);
        assertThat(Site.changes(cluster.site().apply("--format", "json").expectExit(0)))
                .isEmpty();
        cluster.site().run("drift").expectExit(0);
    }
}
