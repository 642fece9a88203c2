package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.Running;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

/** Each fault is seen on real Slurm, named, and cured by what is printed. The GPUs are stand-ins. */
@NeedsLab
@Thorough
class DiagnosisIT {
    private Site site;
    private Patient admin;

    @Test
    void theUsualFaultsOnSlurm24() {
        theUsualFaults(SlurmRelease.V24_11);
    }

    @Test
    @Thorough
    void theUsualFaultsOnSlurm22() {
        theUsualFaults(SlurmRelease.V22_05);
    }

    private void theUsualFaults(SlurmRelease slurm) {
        try (Site up = Site.up(slurm)) {
            site = up;
            admin = new Patient(site);
            site.sh("gpu01", "echo h100x4 >/etc/lab/gpu-profile && nvidia-smi -L");
            site.sh("gpu02", "echo h100x8 >/etc/lab/gpu-profile && nvidia-smi -L");
            site.reconfigure(
                    "sed -i 's/^NodeName=gpu.01-02.\\(.*\\)#.*/NodeName=gpu01\\1Gres=gpu:4\\nNodeName=gpu02\\1Gres=gpu:8/' "
                            + Site.SLURM_CONF
                            + " && printf 'NodeName=gpu0%s Name=gpu File=/dev/nvidia[0-%s] Flags=CountOnly\\n' 1 3 2 7 >"
                            + Site.GRES_CONF);

            sbatchRefusesTheGres();
            jobsAreToldNoGpu();
            copiesTakeAllFourGpus();
            aShardJobAsksForAllTheRam();
            anExclusivePartitionKeepsJobsApart();
            autodetectLeavesTheNodesInvalid();
            otherReasonsToWait();
            hostsDepartFromTheFiles();
        }
    }

    private void sbatchRefusesTheGres() {
        assertThat(site.lab()
                        .asUser("ctl", "sbatch", "--gres=gpu:1", "--wrap=true")
                        .expectExit(1)
                        .stderr())
                .contains("Invalid generic resource (gres) specification");
        site.add("one.sh", "#!/bin/sh\n#SBATCH --gres=gpu:1\ntrue");
        assertThat(admin.why(1, "--script", "one.sh").required("change").asText())
                .contains("adds gpu to GresTypes");
        assertThat(admin.findings(2, "error")).contains("gres-type-missing gpu01,gpu02");

        admin.cure("gres-type-missing");
        assertThat(admin.why(0, "--script", "one.sh").required("cause").asText())
                .isEqualTo("fits");
    }

    private void jobsAreToldNoGpu() {
        assertThat(visible("gpu01")).isEqualTo("[]");
        assertThat(admin.findings(2, "error"))
                .containsExactly("gpu-hidden-from-jobs gpu01", "gpu-hidden-from-jobs gpu02");

        admin.cure("gpu-hidden-from-jobs");
        assertThat(visible("gpu01")).isEqualTo("[0]");
        assertThat(admin.findings(0, "error")).isEmpty();
    }

    private void copiesTakeAllFourGpus() {
        site.awaitState(site.hold("-w", "gpu01", "--mem=100", "--gres=gpu:4"), "RUNNING");
        JsonNode why = whyPending(site.hold("-w", "gpu01", "--mem=100", "--gres=gpu:4"), "all_gpus");
        assertThat(admin.findings(0, "note")).containsExactly("jobs-take-all-gpus gpu01");

        site.cancelJobs();
        String option = why.required("change").asText().replaceFirst(".*(--gres=[\\w:]+).*", "$1");
        allRun(4, "-w", "gpu01", "--mem=100", option);
    }

    private void aShardJobAsksForAllTheRam() {
        site.reconfigure("sed -i 's/Gres=gpu:4/&,shard:16/; s/^GresTypes=gpu/&,shard/' " + Site.SLURM_CONF);
        site.awaitState(site.hold("--gres=shard:2", "--mem=1000"), "RUNNING");
        try (Running srun =
                site.lab().startOn("ctl", "runuser", "-l", "user1", "-c", "srun --gres=shard:2 echo started")) {
            Await.until("srun waits", () -> srun.output().contains("queued and waiting"));
            JsonNode why = whyPending(site.sh("ctl", "squeue -h -t PENDING -o %i"), "all_memory");
            assertThat(why.at("/nodes/0/resources/2").toString())
                    .isEqualTo("{\"name\":\"shard\",\"asked\":2,\"free\":4,\"total\":4}");

            site.lab().asUser("ctl", "sh", "-c", why.at("/commands/0").asText()).expectExit(0);
            assertThat(srun.await().stdout()).contains("started");
        }
        site.cancelJobs();

        admin.cure("no-default-memory");
        allRun(2, "--gres=shard:2");
    }

    private void anExclusivePartitionKeepsJobsApart() {
        site.reconfigure("sed -i 's/^PartitionName=main.*/& OverSubscribe=EXCLUSIVE/' " + Site.SLURM_CONF);
        site.awaitState(site.hold("-w", "gpu02", "--gres=gpu:4"), "RUNNING");
        JsonNode why = whyPending(site.hold("-w", "gpu02", "--gres=gpu:4"), "exclusive");
        site.cancelJobs();

        site.sh("ctl", why.at("/commands/0").asText());
        allRun(2, "-w", "gpu02", "--gres=gpu:4");
        admin.cure("partition-exclusive");
        allRun(2, "-w", "gpu02", "--gres=gpu:4");
    }

    private void autodetectLeavesTheNodesInvalid() {

        Lab.HOSTS.forEach(
                host -> site.sh(host, "sed -i -e '/gpu02/c NodeName=gpu02 AutoDetect=nvml' " + Site.GRES_CONF));
        admin.restart();
        Await.until("gpu02 is invalid", () -> site.node("gpu02", "%T").startsWith("inval"));
        assertThat(admin.findings(2, "error")).containsExactly("autodetect-unavailable gpu02", "node-invalid gpu02");

        admin.cure("autodetect-unavailable", "node-invalid");
        assertThat(visible("gpu02")).isEqualTo("[0]");
        assertThat(admin.findings(0, "warning")).containsExactly("devices-not-constrained gpu01,gpu02");
    }

    private void otherReasonsToWait() {
        String running = site.hold("-w", "gpu01", "--gres=gpu:2", "--time=30");
        site.awaitState(running, "RUNNING");
        String large = site.hold("-w", "gpu01", "--gres=gpu:3", "-c", "8", "--time=30");
        whyPending(large, "resources");
        whyPending(site.hold("-w", "gpu01", "--gres=gpu:1", "--time=90"), "priority");
        site.lab().exec("ctl", "scancel", "--state=PENDING", "--user=user1").expectExit(0);

        String smaller = site.hold("-w", "gpu01", "--gres=gpu:3");
        String dependent = site.hold("-w", "gpu02", "--dependency=afterok:" + running, "--job-name=x\ty\nasked");
        for (Map.Entry<String, String> job :
                Map.of(smaller, "resources", dependent, "dependency").entrySet()) {
            site.lab()
                    .asUser(
                            "ctl",
                            "sh",
                            "-c",
                            whyPending(job.getKey(), job.getValue())
                                    .at("/commands/0")
                                    .asText())
                    .expectExit(0);
            site.awaitState(job.getKey(), "RUNNING");
        }
        site.sh(
                "ctl",
                "scontrol create reservation ReservationName=r Nodes=cpu01 Users=root StartTime=now Duration=30");
        String kept = site.hold("-w", "cpu01");
        whyPending(kept, "reservation");

        assertThat(asAnOrdinaryUser("why", kept).expectExit(0).stdout()).contains("is pending", "in reservation r");
        site.lab().write("cpu01", "/home/user1/job.sh", "#!/bin/sh\n#SBATCH --export=ALL,USE_WOOLY=1\ntrue\n");
        assertThat(asAnOrdinaryUser("why", "--script", "job.sh").expectExit(1).stdout())
                .contains("room now", "[opt-in-without-pool]");
        assertThat(admin.ask("why", "99999").expectExit(4).stderr()).contains("no job 99999");
        site.cancelJobs();
        site.sh("ctl", "scontrol delete ReservationName=r");
    }

    private void hostsDepartFromTheFiles() {
        Lab.HOSTS.forEach(host -> site.sh(
                host, "echo TaskProlog=/usr/local/bin/p >>" + Site.SLURM_CONF + " && cp /bin/true /usr/local/bin/p"));
        site.sh("cpu01", "echo KillWait=6 >>" + Site.SLURM_CONF);
        site.sh(
                "gpu01",
                "echo '# note' >>" + Site.SLURM_CONF + " && rm /dev/nvidia1 && echo mismatch >/etc/lab/gpu-profile");
        site.sh(
                "gpu02",
                "chmod 700 /usr/local/bin/p && echo In Progress >/etc/lab/gpu-fabric && echo h100x4 >/etc/lab/gpu-profile");
        assertThat(admin.findings(2, "error"))
                .containsExactlyInAnyOrder(
                        "copies-differ cpu01",
                        "device-file-missing gpu01",
                        "gpus-unusable gpu01",
                        "prolog-missing gpu02",
                        "fabric-not-ready gpu02",
                        "gpus-missing gpu02");
        assertThat(admin.findings(2, "warning"))
                .contains("copies-differ-in-comments gpu01", "files-unread ctl", "files-unread cpu01,gpu01,gpu02");

        site.sh("ctl", "echo Nonsense >>" + Site.SLURM_CONF);
        assertThat(admin.findings(2, "error")).startsWith("line-unreadable");
    }

    private JsonNode whyPending(String job, String cause) {
        Await.until("Slurm has a reason for job " + job, () -> site.state(job).matches("PENDING (?!None).*"));
        JsonNode why = admin.why(0, job);
        assertThat(why.required("cause").asText()).as(why.toPrettyString()).isEqualTo(cause);
        return why;
    }

    private void allRun(int copies, String... options) {
        Stream.generate(() -> site.hold(options))
                .limit(copies)
                .toList()
                .forEach(job -> site.awaitState(job, "RUNNING"));
        site.cancelJobs();
    }

    private String visible(String node) {
        return site.srun("-w", node, "--gres=gpu:1", "--mem=100", "sh", "-c", "echo \"[$CUDA_VISIBLE_DEVICES]\"")
                .text();
    }

    /** On a node, which gets a copy of this Java for it. */
    private Result asAnOrdinaryUser(String... arguments) {
        if (site.lab().exec("cpu01", "test", "-d", "/opt/bin").exitCode() != 0) {
            site.lab()
                    .run(
                            "tar",
                            "-chf",
                            "program.tar",
                            "--ignore-failed-read",
                            "--exclude=src.zip",
                            "--exclude=ct.sym",
                            "--exclude=*.jsa",
                            "-C",
                            System.getProperty("java.home"),
                            "bin/java",
                            "lib",
                            "conf",
                            "-C",
                            Lab.CHECKOUT.resolve("cli").toString(),
                            "target/wooly-provision.jar",
                            "target/lib");
            site.lab().upload(Path.of("program.tar"), "cpu01", "/opt/program.tar");
            site.sh("cpu01", "tar -xf /opt/program.tar -C /opt && rm /opt/program.tar && chmod -R a+rX /opt");
        }
        return site.lab()
                .asUser(
                        "cpu01",
                        Stream.concat(
                                        Stream.of(
                                                "/opt/bin/java",
                                                "-XX:TieredStopAtLevel=1",
                                                "-jar",
                                                "/opt/target/wooly-provision.jar"),
                                        Stream.of(arguments))
                                .toArray(String[]::new));
    }
}
