package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.Layout;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

/** The playbooks for {@code gpu} and {@code shard}, alone and beside Wooly. */
@NeedsLab
class ClassicIT {
    private static final String AT_ONCE = "two --gpus=1 jobs at once on different GPUs";
    private static final String ON_ONE = "two shard jobs at once on one GPU";

    @ParameterizedTest
    @MethodSource(SlurmRelease.OLD_AT_LEAST)
    @Thorough
    void aFaultyHyperPodIsMended(SlurmRelease slurm) throws IOException {
        try (Site site = Site.up(slurm, Layout.HYPERPOD)) {
            String conf = Layout.HYPERPOD.folder() + "/slurm.conf";
            String first = Layout.HYPERPOD.nodeName("gpu01");
            String second = Layout.HYPERPOD.nodeName("gpu02");
            withoutWooly(site, "gpu", "[gpu_nodes]\ngpu[01:02]");
            site.sh(
                    "ctl",
                    "sed -i -e '/CPUs=8/s,$, Gres=gpu:2\\,file=/dev/nvidia-[0-1],' -e '/^ClusterName/a GresTypes=gpu'"
                            + " -e '/^PartitionName/s/$/ OverSubscribe=EXCLUSIVE/' " + conf
                            + "; systemctl restart slurmctld");
            List.of("gpu01", "gpu02", "cpu01").forEach(host -> site.sh(host, "systemctl restart slurmd"));
            Await.until(
                    "both are invalid",
                    () -> site.node(first + "," + second, "%t").equals("inval\ninval"));
            site.sh("ctl", "scontrol update NodeName=" + second + " State=DRAIN Reason='bad fan'");
            String faulty = site.lab().read("ctl", conf);

            assertThat(site.run("plan").expectExit(0).output())
                    .contains("Name=gpu File=/dev/nvidia[0-1]", "20 August 2024", "has OverSubscribe=EXCLUSIVE");
            assertThat(site.lab().read("ctl", conf)).isEqualTo(faulty);

            assertThat(site.apply("-e", "wooly_sanity_wait=3").expectExit(3).stdout())
                    .contains("gpu01: verified --gpus=1, --gres=gpu:2, --gpus-per-node=2", "runs no sanity job");
            assertThat(site.lab().read("ctl", conf)).isEqualTo(faulty.replace(",file=/dev/nvidia-[0-1]", ""));
            assertThat(site.node(first, "%G %T")).isEqualTo("gpu:2 idle");
            assertThat(site.node(second, "%G %T %E")).isEqualTo("gpu:2 drained bad fan");
            assertThat(site.sh("ctl", "squeue -h")).isEmpty();

            site.sh("ctl", "scontrol update NodeName=" + second + " State=RESUME");
            site.add("inventory/group_vars/all.yml", "wooly_remove_exclusive: true\nwooly_default_mem_per_cpu: 1000");
            assertThat(site.apply().expectExit(0).stdout()).contains("gpu[01-02]: verified " + AT_ONCE);
            assertThat(site.lab().read("ctl", conf)).doesNotContain("EXCLUSIVE", "\nTaskProlog");
            site.run("drift").expectExit(0);

            // With no --mem, as a user would write it.
            String one = site.hold("--nodelist=" + first, "--gpus=1");
            String two = site.hold("--nodelist=" + first, "--gpus=1");
            site.awaitState(one, "RUNNING");
            site.awaitState(two, "RUNNING");
            assertThat(site.sh("ctl", "scontrol -d show job")).contains("(IDX:0)", "(IDX:1)");
        }
    }

    @Test
    void aNodeKeepsItsGpusWhileAJobHoldsOne() throws IOException {
        try (Site site = Site.up(SlurmRelease.V24_11)) {
            withoutWooly(site, "gpu", "[gpu_nodes]\ngpu[01:02]");
            String own = "NodeName=gpu[01-02] Name=gpu Type=big File=/dev/nvidia[0-1]  # ours";
            site.reconfigure(
                    "sed -i -e '/^NodeName=gpu/s/CPUs/Gres=gpu:big:2 CPUs/' -e '/^ClusterName/a GresTypes=gpu' "
                            + Site.SLURM_CONF + "; echo '" + own + "' >" + Site.GRES_CONF);
            String training = site.hold("--nodelist=gpu01", "--gres=gpu:big:1", "--mem=100");
            site.awaitState(training, "RUNNING");
            assertThat(Site.changes(site.apply("--format", "json").expectExit(0)))
                    .isEmpty();

            assertThat(site.apply("-l", "gpu01", "-e", "wooly_gpu_type=h100")
                            .expectExit(3)
                            .stdout())
                    .contains("job " + training);
            List.of("gpu01", "gpu02").forEach(host -> site.sh(host, "echo h100x8 >/etc/lab/gpu-profile"));
            assertThat(site.apply().expectExit(3).stdout()).contains("job " + training, "gpu02: verified");
            assertThat(site.node("gpu01,gpu02", "%G")).isEqualTo("gpu:big:2\ngpu:big:8");
            assertThat(site.state(training)).startsWith("RUNNING");

            site.cancelJobs();
            assertThat(site.apply().expectExit(0).stdout()).contains("gpu01: verified " + AT_ONCE);
            assertThat(site.node("gpu01,gpu02", "%G %T")).isEqualTo("gpu:big:8 idle\ngpu:big:8 idle");
            site.assertCopiesAreEqual();

            String later = site.hold("--nodelist=gpu01", "--gpus=8", "--mem=100");
            site.awaitState(later, "RUNNING");
            rollback(site).expectExit(3);
            assertThat(site.program()
                            .run(List.of("rollback", "-l", "ctl,gpu02"))
                            .expectExit(3)
                            .stdout())
                    .contains("the GPUs of gpu01 would change too");
            site.assertCopiesAreEqual();
            assertThat(site.state(later)).startsWith("RUNNING");
            site.cancelJobs();
            rollback(site).expectExit(0);
            assertThat(site.node("gpu01", "%G %T")).isEqualTo("gpu:big:2 idle");
        }
    }

    @Test
    void shardsAreSetUpProvenAndTakenBack() throws IOException {
        try (Site site = Site.up(SlurmRelease.V22_05)) {
            withoutWooly(site, "shard", "[shard_nodes]\ngpu[01:02]");
            site.add("inventory/group_vars/all.yml", "wooly_shard_partition: small\nwooly_shards_per_gpu: 3");
            site.sh("gpu01", "echo mixed >/etc/lab/gpu-profile; echo 1,0 >/etc/lab/gpu-minors");
            site.sh("gpu02", "echo h100x1 >/etc/lab/gpu-profile; echo 5 >/etc/lab/gpu-minors");
            site.reconfigure("echo AutoDetect=nvml >" + Site.GRES_CONF);
            String original = site.lab().read("ctl", Site.SLURM_CONF);

            assertThat(site.run("plan").expectExit(1).stdout()).contains("/dev/nvidia5 is no device");
            site.sh("gpu02", "echo 1 >/etc/lab/gpu-minors");
            site.sh("ctl", "sed -i -e s/cons_tres/linear/ -e s/CR_Core_Memory/CR_Memory/ " + Site.SLURM_CONF);
            Map<String, String> before = site.files();
            assertThat(site.apply().expectExit(1).stdout()).contains("SelectType is select/linear");
            assertThat(site.files()).isEqualTo(before);
            site.lab().write("ctl", Site.SLURM_CONF, original);

            assertThat(site.apply().expectExit(0).output())
                    .contains("gpu[01-02]: verified " + ON_ONE, "in partition small a job without --mem");
            assertThat(site.lab().read("gpu01", Site.GRES_CONF))
                    .contains(
                            "NodeName=gpu01 Name=gpu Type=l40s File=/dev/nvidia0\n",
                            "Name=gpu Type=h100 File=/dev/nvidia1\n",
                            "NodeName=gpu01 Name=shard Count=6\n",
                            "NodeName=gpu02 Name=shard Count=3\n");
            assertThat(site.sh("ctl", "sinfo -h -o '%P %N %T'"))
                    .isEqualTo("main* cpu01,gpu[01-02] idle\nsmall gpu[01-02] idle");
            assertThat(site.sh("ctl", "squeue -h -t all -o %P | sort -u")).isEqualTo("small");
            site.assertCopiesAreEqual();
            site.run("drift").expectExit(0);

            rollback(site).expectExit(0);
            assertThat(site.lab().read("gpu01", Site.SLURM_CONF)).isEqualTo(original);
            Await.until(
                    "all is as it was",
                    () -> site.sh("ctl", "sinfo -h -o '%P %G %T'").equals("main* (null) idle"));
        }
    }

    @Test
    @Thorough
    void theSanityJobsFailWhereJobsWouldCollideOrTakeTurns() throws IOException {
        try (Site site = Site.up(SlurmRelease.V22_05)) {
            withoutWooly(site, "site", "[gpu_nodes]\ngpu[01:02]\n[shard_nodes]\ngpu01");
            site.sh("gpu02", "echo h100x1 >/etc/lab/gpu-profile");
            site.reconfigure("printf '#!/bin/sh\\n' >/opt/p; chmod 755 /opt/p; echo TaskProlog=/opt/p >>"
                    + Site.SLURM_CONF + "; echo AutoDetect=nvml >" + Site.GRES_CONF);
            assertThat(site.apply().expectExit(0).stdout())
                    .contains("gpu01: verified " + AT_ONCE, "gpu02: verified --gpus=1, --gres=gpu:1", ON_ONE);

            site.sh("gpu01", "echo 'echo export CUDA_VISIBLE_DEVICES=0' >>/opt/p");
            site.sh("gpu02", "echo 'echo unset CUDA_VISIBLE_DEVICES' >>/opt/p");
            assertThat(site.run("verify").expectExit(1).stdout())
                    .contains("Two jobs got the same GPU", "CUDA_VISIBLE_DEVICES is empty");

            site.sh("gpu01", "sed -i 2d /opt/p");
            site.sh("ctl", "scontrol update PartitionName=main OverSubscribe=EXCLUSIVE");
            assertThat(site.run("verify", "-l", "gpu01", "-e", "wooly_sanity_wait=2")
                            .expectExit(1)
                            .stdout())
                    .contains("one at a time");
            Await.until("no job is left", () -> site.sh("ctl", "squeue -h").isEmpty());
        }
    }

    @Test
    @Thorough
    void anAutodetectThatWorksIsLeftAlone() throws IOException {
        try (Site site = Site.up(SlurmRelease.V24_11)) {
            withoutWooly(site, "gpu", "[gpu_nodes]\ngpu01");
            // What the driver would show there, which is all that AutoDetect=nvidia reads.
            site.sh("gpu01", """
                    mount -t tmpfs driver /proc/driver && mount -t tmpfs drivers /sys/bus/pci/drivers || exit
                    for minor in 0 1; do
                        card=0000:1$minor:00.0
                        mkdir -p /proc/driver/nvidia/gpus/$card /sys/bus/pci/drivers/nvidia/$card
                        printf 'Model: \\t\\t NVIDIA H100 80GB HBM3\\nDevice Minor: \\t %s\\n' $minor \\
                            >/proc/driver/nvidia/gpus/$card/information
                        echo 0 >/sys/bus/pci/drivers/nvidia/$card/local_cpulist
                    done""");
            site.reconfigure(
                    "sed -i -e 's/^NodeName=gpu.* CPUs/NodeName=gpu02 CPUs=8\\nNodeName=gpu01 Gres=gpu:h100:2 CPUs/'"
                            + " -e '/^ClusterName/a GresTypes=gpu' " + Site.SLURM_CONF
                            + "; echo NodeName=gpu01 AutoDetect=nvidia >" + Site.GRES_CONF);

            assertThat(Site.changes(site.apply("--format", "json").expectExit(0)))
                    .isEmpty();
        }
    }

    @Test
    @Thorough
    void besideWoolySlurmReloadsOnce() {
        try (Site site = Site.up(SlurmRelease.V24_11, Layout.CONFIGLESS)) {
            site.add("inventory/classic.ini", "[gpu_nodes]\ngpu01\n[shard_nodes]\ngpu02");
            assertThat(site.apply("-e", "wooly_classic_gpus=replace")
                            .expectExit(4)
                            .output())
                    .contains("both wooly_nodes and gpu_nodes");

            site.add("inventory/group_vars/all.yml", "wooly_classic_gpus: overlap\nwooly_partition: wooly");
            Result applied = site.apply("--format", "json").expectExit(0);
            assertThat(Site.changes(applied))
                    .filteredOn(change -> change.subject().contains("reconfigure"))
                    .hasSize(1);
            assertThat(applied.stdout()).contains(AT_ONCE, ON_ONE, "float16");
            assertThat(site.sh("ctl", "sinfo -h -N -p wooly -o '%G %T'"))
                    .isEqualTo("gpu:h100:2,woolyai_vram:" + Site.POOL + " idle\ngpu:h100:2,shard:h100:8,woolyai_vram:"
                            + Site.POOL + " idle");
            site.run("drift").expectExit(0);
        }
    }

    /** Leaves the site with no licence, no Docker and no {@code wooly_nodes}. */
    private static void withoutWooly(Site site, String playbook, String groups) throws IOException {
        Lab lab = site.lab();
        for (String file : List.of("site.yml", "inventory/hosts.yml", "license.json", "server-image.tar")) {
            Files.delete(lab.site().resolve(file));
        }
        site.add("site.yml", "- import_playbook: wooly.provision." + playbook);
        site.add("inventory/hosts.ini", "[slurm_controller]\nctl\n[slurm_compute]\ncpu01\n" + groups);
        List.of("gpu01", "gpu02").forEach(host -> site.sh(host, "rm /usr/bin/docker"));
    }

    private static Result rollback(Site site) {
        return site.program().run(List.of("rollback"));
    }
}
