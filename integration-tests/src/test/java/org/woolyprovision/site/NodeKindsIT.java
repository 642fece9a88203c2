package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

/** Nodes that give Wooly only some of their cards, or have other ones. The cards and the processor are stand-ins. */
@NeedsLab
class NodeKindsIT {
    private static final String CARDS = "docker exec woolyai-server nvidia-smi --query-gpu=uuid --format=csv,noheader";
    private static final String DEVICES =
            "docker inspect -f '{{range .HostConfig.Devices}}{{.PathOnHost}} {{end}}' woolyai-server";

    @ParameterizedTest
    @MethodSource(SlurmRelease.OLD_AT_LEAST)
    @Thorough
    void aSplitNodeServesBothWaysAndRemovalGivesEveryNodeItsGpusBack(SlurmRelease slurm) {
        try (Site site = Site.up(slurm)) {
            site.sh("gpu01", "echo h100x4 >/etc/lab/gpu-profile; echo 1,0,3,2 >/etc/lab/gpu-minors; nvidia-smi -L");
            site.reconfigure("""
                    cd /etc/slurm
                    sed -i -e '/^NodeName=gpu/c NodeName=gpu01 CPUs=8 RealMemory=64000 Gres=gpu:h100:4\\nNodeName=gpu02 CPUs=8 RealMemory=64000 Gres=gpu:2,shard:8 Feature=ib' \\
                        -e '/^PartitionName/s/$/ OverSubscribe=EXCLUSIVE/' -e '/^ClusterName/a GresTypes=gpu,shard' slurm.conf
                    printf '%s\\n' 'NodeName=gpu01 Name=gpu Type=h100 File=/dev/nvidia[0-3]' \\
                        'NodeName=gpu02 Name=gpu File=/dev/nvidia[0-1] Flags=nvidia_gpu_env' 'NodeName=gpu02 Name=shard Count=8' >gres.conf""");
            Set<String> paths = site.paths();
            String meaning = meaning(site);
            String uuid = site.sh("gpu01", "nvidia-smi -i 3 --query-gpu=uuid --format=csv,noheader");
            String options =
                    "wooly_classic_gpus: replace\nwooly_partition: shared\nwooly_default_mem_per_cpu: 500\nwooly_remove_exclusive: true\n";
            site.set(options);
            site.write("host_vars/gpu01.yml", "wooly_classic_gpus: split\nwooly_gpus: [0, " + uuid + "]");

            site.applyAsPlanned();

            assertThat(site.node("gpu01", "%G %f"))
                    .contains("gpu:h100:2", "woolyai_vram:" + Site.POOL)
                    .endsWith("count_1,woolyai_gpu_count_2");
            assertThat(site.lab().read("gpu01", Site.GRES_CONF)).contains("File=/dev/nvidia[0,3]");
            assertThat(site.sh("gpu01", CARDS)).hasLineCount(2).endsWith(uuid);
            assertThat(site.sh("gpu01", DEVICES)).isEqualTo("/dev/nvidiactl /dev/nvidia1 /dev/nvidia2");
            assertThat(site.lab().read("gpu01", Site.CLIENT_CONFIG)).contains("GPUS = 0,1\n");
            assertThat(site.lab().provision("doctor").expectExit(0).output())
                    .doesNotContain("pool-overlaps-gpus", "gpu-count-features-wrong", "server-can-lose-gpus");

            site.awaitState(site.hold("--nodelist=gpu01", "--gres=gpu:1"), "RUNNING");
            assertThat(site.apply("-l", "gpu01", "-e", "wooly_gpus=1,2")
                            .expectExit(3)
                            .stdout())
                    .contains("Jobs hold 1 of gpu");
            assertThat(site.sh("gpu01", CARDS)).endsWith(uuid);
            site.cancelJobs();

            String job = site.hold("--nodelist=gpu02", "--gres=woolyai_vram:1000", Site.OPT_IN);
            site.awaitState(job, "RUNNING");
            site.add("host_vars/gpu01.yml", "wooly_state: absent");
            site.apply().expectExit(0);
            assertThat(site.node("gpu01", "%G")).startsWith("gpu:h100:4").doesNotContain("wooly");
            assertThat(site.sh("gpu01", "docker ps -aq; ls /etc/woolyai /usr/local/lib/woolyai 2>/dev/null; true"))
                    .isEmpty();
            site.set(options + "wooly_state: absent");
            assertThat(site.apply().expectExit(3).stdout()).contains("Jobs hold 1000 of woolyai_vram");
            assertThat(site.state(job)).startsWith("RUNNING");
            assertThat(site.srun("--gres=woolyai_vram:5", Site.OPT_IN, "printenv", "WOOLYAI_RESERVED_VRAM_MIB")
                            .text())
                    .isEqualTo("5");

            site.cancelJobs();
            site.applyAsPlanned();

            assertThat(meaning(site)).isEqualTo(meaning);
            assertThat(site.paths()).isEqualTo(paths);
            assertThat(site.reservations()).isEmpty();
            site.assertCopiesAreEqual();
            assertThat(site.srun("--nodelist=gpu02", "--gres=gpu:2", "printenv", "CUDA_VISIBLE_DEVICES")
                            .text())
                    .isEqualTo("0,1");

            site.lab().provision("rollback").expectExit(0);
            site.set(options);
            site.run("verify", "-l", "gpu02").expectExit(0);
        }
    }

    /** What Slurm itself makes of its files. */
    private static String meaning(Site site) {
        return site.sh(
                        "ctl",
                        "scontrol show partitions; scontrol show config | grep -E 'GresTypes|Prolog'; sinfo -N -o '%N %G %f %T %E'")
                + site.sh("gpu01", "slurmd -G 2>&1 | grep -o 'Name=.*' | sort")
                + site.sh("gpu02", "slurmd -G 2>&1 | grep -o 'Name=.*' | sort");
    }

    @Test
    @Thorough
    void eachKindOfNodeGetsItsOwnPoolAndNoneShrinksOnMissingEvidence() {
        try (Site site = Site.up(SlurmRelease.V24_11)) {
            site.sh("gpu01", "echo h100x4 >/etc/lab/gpu-profile; echo 1 >/etc/lab/gpu-mig");
            site.sh("gpu02", "echo mixed >/etc/lab/gpu-profile");
            // As pam_slurm_adopt would.
            site.sh(
                    "gpu01",
                    "mkdir -p /sys/fs/cgroup/job_7/step && cat /run/sshd.pid >/sys/fs/cgroup/job_7/step/cgroup.procs");
            String first = "woolyai_vram:" + (3 * 81559 - 2048);

            assertThat(site.apply("-l", "ctl,cpu01,gpu01", "-e", "wooly_prolog_allow_gaps=true")
                            .expectExit(0)
                            .stdout())
                    .contains("MIG is on for GPU 1, which is left out");
            assertThat(site.node("gpu01", "%G")).isEqualTo(first);
            assertThat(site.sh("gpu01", CARDS)).hasLineCount(3).doesNotContain("000000000001");

            site.apply("-l", "gpu02").expectExit(0);
            String both = first + "\nwoolyai_vram:" + (81559 + 46068 - 2048);
            assertThat(site.node("gpu01,gpu02", "%G")).isEqualTo(both);

            site.sh("gpu01", "systemctl stop ssh");
            site.sh(
                    "gpu02",
                    "cd /sys/bus/pci/drivers; for slot in 18 19 1a; do mkdir -p nvidia/0000:$slot:00.0; echo 0x030200 >nvidia/0000:$slot:00.0/class; done");
            assertThat(site.apply().expectExit(1).stdout()).contains("nvidia-smi sees 2 of the node's 3 GPUs");
            assertThat(site.node("gpu01,gpu02", "%G")).isEqualTo(both);
        }
    }

    @Test
    @Thorough
    void anArmNodeWithUnifiedMemoryTakesOnlyItsOwnLibrariesAndImage() {
        try (Site site = Site.up(SlurmRelease.V24_11)) {
            String own = site.sh("gpu02", "uname -m");
            boolean isArm = own.equals("aarch64");
            site.lab()
                    .write(
                            "gpu02",
                            "/usr/local/bin/uname",
                            "#!/bin/sh\n/usr/bin/uname \"$@\" | sed s/" + own + "/" + (isArm ? "x86_64" : "aarch64")
                                    + "/\n");
            site.sh("gpu02", "chmod 755 /usr/local/bin/uname; echo gb10 >/etc/lab/gpu-profile");
            assertThat(site.run("plan").expectExit(1).stdout()).contains("the client libraries are built for " + own);

            site.lab()
                    .run(
                            "sh",
                            "-c",
                            "cp -r client-libraries other; for file in other/*; do printf '"
                                    + (isArm ? "\\076" : "\\267")
                                    + "' | dd of=$file bs=1 seek=18 conv=notrunc status=none; done")
                    .expectExit(0);
            site.write("host_vars/gpu02.yml", "wooly_client_source: other");
            long ram = Long.parseLong(site.sh("gpu02", "free -m | awk '/^Mem/ {print $2}'"));
            assertThat(site.run("plan").expectExit(0).stdout())
                    .contains(
                            "NodeName=gpu02 Name=woolyai_vram Count=" + ram * 97 / 100 / 1000 * 1000 + " ",
                            "count the same memory");
            assertThat(site.apply().expectExit(1).stdout()).contains("the image is built for");
            assertThat(site.node("gpu01,gpu02", "%G")).isEqualTo("woolyai_vram:" + Site.POOL + "\n(null)");
        }
    }
}
