package org.woolyprovision.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The lab is a real cluster, and its stand-ins can fail. Every other end-to-end test rests on both. */
@NeedsLab
@ParameterizedClass(name = "Slurm {0}")
@EnumSource(SlurmRelease.class)
class LabIT {
    private static final String CONFIG = "--volume=/srv/config:/home/automation/.wooly/config:ro";
    private static final String GPUS = "--gpus=all";

    private static Lab lab;

    @Parameter
    SlurmRelease slurm;

    @BeforeParameterizedClassInvocation
    static void boot(SlurmRelease slurm) throws IOException {
        lab = Lab.up(slurm);
        lab.upload(Path.of("server-image.tar"), "gpu01", "/srv/image.tar");
        lab.exec("gpu01", "docker", "load", "--input=/srv/image.tar").expectExit(0);
        for (String file :
                List.of("license.json", "client-libraries/libwooly.so", "client-libraries/libpreload_dlopen.so")) {
            lab.upload(Path.of(file), "gpu01", "/srv/" + Path.of(file).getFileName());
        }
        lab.write("gpu01", "/srv/probe.py", resource("probe.py"));
        lab.write("gpu01", "/srv/config", "[SERVER]\nLISTEN_ADDR = tcp::10000\n");
    }

    @AfterParameterizedClassInvocation
    static void tearDown() {
        if (lab != null) {
            lab.close();
        }
    }

    @Test
    void aPlainJobRunsOnEveryNodeOfTheChosenSlurm() {
        assertThat(lab.exec("ctl", "sinfo", "--version").text()).contains(slurm.toString());
        assertThat(lab.asUser("ctl", "srun", "--nodes=3", "hostname").text().lines())
                .containsExactlyInAnyOrder("gpu01", "gpu02", "cpu01");
    }

    @Test
    void inputAndExitCodePassThroughExec() {
        Result result = lab.exec("cpu01", "one\ntwo\n".getBytes(UTF_8), "grep", "--count", "three");
        assertThat(result.expectExit(1).stdout()).isEqualTo("0\n");
        assertThat(lab.exec("cpu01", "one\ntwo\n".getBytes(UTF_8), "tac").text())
                .isEqualTo("two\none");
    }

    @Test
    void adminHasSudoOverSshAndNosudoHasNot() {
        assertThat(sudoOverSsh("admin@gpu02").text()).isEqualTo("root");
        assertThat(sudoOverSsh("nosudo@gpu02").expectExit(1).stderr()).contains("a password is required");
    }

    /** The files written to belong to the node's own namespaces, so a broken guard would harm nothing. */
    @Test
    void aNodeCannotWriteToTheKernelOrSeeADisk() {
        for (String path : List.of("/sys/class/net/eth0/ifalias", "/proc/sys/kernel/domainname")) {
            assertThat(lab.exec("gpu01", "lab".getBytes(UTF_8), "tee", path).stderr())
                    .contains("Read-only file system");
        }
        assertThat(lab.exec("gpu01", "find", "/dev", "-type", "b").text()).isEmpty();
        assertThat(lab.exec("gpu01", "ip", "route").text().lines())
                .singleElement()
                .asString()
                .startsWith("192.0.2.0/24");
        assertThat(lab.exec("gpu01", "systemd-run", "--pipe", "setpriv", "--dump")
                        .text())
                .contains("sys_admin")
                .doesNotContain("sys_module", "sys_boot", "sys_time", "sys_rawio");
    }

    @Test
    void aRebootKeepsTheDiskAndNothingElse() {
        lab.exec("gpu02", "touch", "/root/kept", "/run/lost").expectExit(0);
        String boot = lab.read("gpu02", "/proc/sys/kernel/random/boot_id");

        lab.reboot("gpu02");

        assertThat(lab.exec("gpu02", "ls", "/root/kept", "/run/lost").stdout()).isEqualTo("/root/kept\n");
        assertThat(lab.read("gpu02", "/proc/sys/kernel/random/boot_id")).isNotEqualTo(boot);
    }

    @Test
    void aContainerSeesTheGpusThatItAskedFor() {
        assertThat(gpusInContainer("all").text().lines()).hasSize(2);
        assertThat(gpusInContainer("device=1").text()).endsWith("000000000001)").hasLineCount(1);
        assertThat(gpusInContainer("device=2").stderr()).contains("unknown device");
    }

    @Test
    void aNodePullsFromTheRegistryOnTheController() {
        String copy = "ctl:5000/" + Lab.SERVER_IMAGE;
        lab.exec("ctl", "systemctl", "start", "docker-registry").expectExit(0);
        lab.exec("gpu01", "docker", "tag", Lab.SERVER_IMAGE, copy).expectExit(0);
        Await.until(
                "the push succeeds",
                () -> lab.exec("gpu01", "docker", "push", copy).exitCode() == 0);
        assertThat(lab.exec("gpu02", "docker", "pull", copy).text()).contains("Downloaded newer image");
    }

    @Test
    void nvidiaSmiAnswersByProfile() throws IOException {
        for (String line : resource("gpu-profiles.txt").lines().skip(1).toList()) {
            String[] cells = line.split(" *\\| *");
            lab.write("gpu02", "/etc/lab/gpu-profile", cells[0]);
            Result answer = lab.exec(
                    "gpu02",
                    "nvidia-smi",
                    "--query-gpu=index,name,memory.total,driver_version",
                    "--format=csv,noheader,nounits");
            assertThat(answer.expectExit(Integer.parseInt(cells[1])).stdout()).contains(cells[2]);
        }
        lab.write("gpu02", "/etc/lab/gpu-profile", "hang");
        lab.exec("gpu02", "timeout", "0.3", "nvidia-smi").expectExit(124);
        lab.exec("cpu01", "nvidia-smi").expectExit(127);
    }

    @Test
    void theServerExitsWithoutGpusAConfigOrAValidLicenceThatItCanRead() {
        lab.exec("gpu01", "install", "--mode=600", "/srv/license.json", "/srv/private.json")
                .expectExit(0);
        assertThat(refusal(CONFIG, licence("/srv/license.json"))).contains("no GPU is visible");
        assertThat(refusal(GPUS, licence("/srv/license.json"))).contains("config: No such file");
        assertThat(refusal(GPUS, CONFIG, licence("/srv/private.json"))).contains("Permission denied");
        assertThat(refusal(GPUS, CONFIG, licence("/etc/hostname"))).contains("the licence is invalid");
    }

    @Test
    void theClientComputesOnlyWhileTheServerRuns() {
        String container = lab.exec("gpu01", server("--detach", GPUS, CONFIG, licence("/srv/license.json")))
                .text();
        Await.until(
                "the server is ready",
                () -> lab.exec("gpu01", "docker", "logs", container).stdout().contains("server listening on"));

        assertThat(probeThroughWooly("").text()).isEqualTo("1 x Lab stand-in (WOOLY): 1.5 + 2.25 = 3.75 3.75 3.75");
        assertThat(probeThroughWooly("GPUS = 0,1").text()).startsWith("2 x ");
        assertThat(probeThroughWooly("GPUS = 2").stderr()).contains("CUDA_ERROR_INVALID_DEVICE");
        lab.exec("gpu01", "docker", "stop", container).expectExit(0);
        assertThat(probeThroughWooly("").stderr()).contains("CUDA_ERROR_DEVICE_UNAVAILABLE");
    }

    @Test
    void theBareDriverNeedsNoServerAndCanComputeWrongly() {
        assertThat(lab.asUser("gpu01", "python3", "/srv/probe.py").text())
                .isEqualTo("2 x Lab stand-in: 1.5 + 2.25 = 3.75 3.75 3.75");
        lab.write("gpu01", "/etc/lab/wrong-sums", "");
        Result wrong = lab.asUser("gpu01", "python3", "/srv/probe.py");
        lab.exec("gpu01", "rm", "/etc/lab/wrong-sums").expectExit(0);
        assertThat(wrong.text()).contains("=").doesNotContain("3.75");
    }

    private static String resource(String name) throws IOException {
        try (InputStream stream = LabIT.class.getResourceAsStream(name)) {
            return new String(stream.readAllBytes(), UTF_8);
        }
    }

    private static Result sudoOverSsh(String login) {
        return lab.run(
                "ssh",
                "-Fnone",
                "-i.lab/id_ed25519",
                "-oUserKnownHostsFile=.lab/known_hosts",
                "-oBatchMode=yes",
                login,
                "sudo -n whoami");
    }

    private static Result gpusInContainer(String gpus) {
        return lab.exec("gpu01", "docker", "run", "--rm", "--gpus", gpus, Lab.SERVER_IMAGE, "nvidia-smi", "-L");
    }

    private static String licence(String path) {
        return "--volume=" + path + ":/home/automation/.wooly/license.json:ro";
    }

    private static String refusal(String... options) {
        return lab.exec("gpu01", server(options)).expectExit(1).stderr();
    }

    private static String[] server(String... options) {
        List<String> command = new ArrayList<>(List.of("docker", "run", "--rm", "--network=host"));
        command.addAll(List.of(options));
        command.addAll(List.of("--entrypoint=/usr/local/bin/server-entrypoint.bash", Lab.SERVER_IMAGE));
        return command.toArray(String[]::new);
    }

    private static Result probeThroughWooly(String setting) {
        lab.write("gpu01", "/srv/client", "ADDRESS = 127.0.0.1\nPORT = 10000\n" + setting);
        return lab.asUser(
                "gpu01",
                "LD_PRELOAD=/srv/libpreload_dlopen.so",
                "LIB_WOOLY_PATH=/srv",
                "WOOLYAI_CLIENT_CONFIG=/srv/client",
                "python3",
                "/srv/probe.py");
    }
}
