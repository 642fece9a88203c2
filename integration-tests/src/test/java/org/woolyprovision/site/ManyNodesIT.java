package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.Layout;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

/** What the bundled playbook costs for each node, and checks that nodes make of themselves under real ClusterShell. */
@NeedsLab
class ManyNodesIT {

    private static final String FOLDER = "/opt/site";
    private static final String OWN_PROLOG = "/usr/local/bin/own-prolog";
    private static final String CHECK =
            "cd " + FOLDER + " && wooly-provision drift site.yml -c local -l $(hostname) --format json";

    private static Site site;

    @BeforeAll
    static void install() {
        site = Site.up(SlurmRelease.V24_11, Layout.COPIED, Lab.Extra.TOOLS);
        site.reconfigure(
                "install -m 755 /bin/true " + OWN_PROLOG + "; echo TaskProlog=" + OWN_PROLOG + " >>" + Site.SLURM_CONF);
        site.apply().expectExit(0);
    }

    @AfterAll
    static void tearDown() {
        if (site != null) {
            site.close();
        }
    }

    @Test
    void aRunThatChangesNothingWaitsForNoHostMoreThanTenTimes() {
        for (String host : Lab.HOSTS) {
            site.lab()
                    .upload(
                            Lab.CHECKOUT.resolve("integration-tests/bench/counting-sudo"),
                            host,
                            "/usr/sbin/counting-sudo");
            site.sh(host, "chmod 755 /usr/sbin/counting-sudo");
        }
        for (String command : List.of("apply", "drift")) {
            site.run(command, "-e", "ansible_become_exe=/usr/sbin/counting-sudo")
                    .expectExit(0);

            assertThat(Lab.HOSTS)
                    .allSatisfy(host -> assertThat(
                                    Integer.parseInt(
                                            site.sh(
                                                    host,
                                                    "grep -acE '^(serve )?[0-9a-f]{24} [0-9a-f]{24}[ ;]' /tmp/requests; rm /tmp/requests")))
                            .as(command + " on " + host)
                            .isBetween(4, 10));
        }
    }

    @Test
    void theControllerIsAskedAsOftenForThreeNodesAsForOne() {
        for (String command : List.of("apply", "drift")) {
            Map<String, Integer> forOne =
                    callsDuring(() -> site.run(command, "-l", "ctl,gpu01").expectExit(0));
            Map<String, Integer> forAll = callsDuring(() -> site.run(command).expectExit(0));

            assertThat(forAll).as(command).isEqualTo(forOne);
            assertThat(forAll.values().stream().mapToInt(count -> count).sum()).isBetween(4, 8);
        }
    }

    @Test
    void aNodeWhoseMungeIsDownStillFindsThatItCannotReachTheController() {
        site.sh("gpu02", "systemctl stop munge");
        try {
            assertThat(site.run("drift").expectExit(2).stdout()).contains("gpu02: Slurm", "munge");
        } finally {
            site.sh("gpu02", "systemctl start munge");
        }
    }

    @Test
    @Thorough
    void nodesCheckThemselvesUnderClusterShellAndTheirAnswersAreMerged() {
        Lab.HOSTS.forEach(ManyNodesIT::bringProgram);
        site.lab().write("ctl", "/tmp/topology.conf", "[routes]\nctl: cpu01\ncpu01: gpu[01-02]\n");

        assertThat(callsDuring(() -> assertThat(merged("-w gpu[01-02],cpu01", "-l '!ctl'")
                                .expectExit(0)
                                .stdout())
                        .contains("No drift: nothing differs on cpu01,gpu[01-02].")))
                .isEmpty();

        String conf = site.lab().read("gpu01", Site.SLURM_CONF);
        String prolog = site.lab().read("gpu01", Site.PROLOG);
        site.sh(
                "gpu01",
                "echo 'echo export A=1' >>" + Site.PROLOG + "; sed -i s/" + Site.POOL + "/5/ " + Site.SLURM_CONF);
        site.sh("gpu02", "systemctl stop ssh.service ssh.socket");
        try {
            JsonNode drift = Site.json(merged("--topology /tmp/topology.conf -w ctl,gpu[01-02],cpu01", "--format json")
                            .expectExit(2))
                    .required("drift");

            assertThat(drift.required("hosts"))
                    .map(host -> host.required("name").asText() + " "
                            + host.required("state").asText())
                    .containsExactly("ctl clean", "gpu01 drifted", "gpu02 unreachable", "cpu01 clean");
            assertThat(drift.required("findings"))
                    .map(finding -> finding.required("subject").asText())
                    .contains(Site.PROLOG, "Slurm's configuration", "connection");
            assertThat(site.sh("gpu01", "journalctl -u ssh | grep 'Accepted publickey' | tail -n 1"))
                    .as("the gateway's address")
                    .contains("192.0.2.21");
        } finally {
            site.sh("gpu02", "systemctl start ssh.service");
            site.lab().write("gpu01", Site.SLURM_CONF, conf);
            site.lab().write("gpu01", Site.PROLOG, prolog);
            site.reconfigure("true");
        }
    }

    private static Result merged(String clushFlags, String mergeFlags) {
        String pipeline = "cd " + FOLDER + "; clush " + clushFlags + " '" + CHECK
                + "' 2>&1 | wooly-provision report merge " + mergeFlags;
        return site.lab().exec("ctl", "runuser", "-l", "admin", "-c", pipeline);
    }

    private static void bringProgram(String host) {
        Lab lab = site.lab();
        lab.bringProgram(host);
        lab.bring(
                host,
                lab.site().toString(),
                FOLDER,
                "site.yml",
                "inventory",
                "license.json",
                "client-libraries",
                "server-image.tar");
        lab.bring(host, lab.site() + "/.lab", "/home/admin/.ssh", "id_ed25519", "known_hosts");
        site.sh(host, "chown -R admin /home/admin/.ssh " + FOLDER);
    }

    /** The questions that Slurm's commands put, by kind. The daemons' own messages come at any time. */
    private static Map<String, Integer> callsDuring(Runnable work) {
        site.sh("ctl", "sdiag --reset");
        work.run();
        return Pattern.compile("(REQUEST_\\w+_INFO\\w*|REQUEST_PING) .* count:(\\d+)")
                .matcher(site.sh("ctl", "sdiag"))
                .results()
                .filter(call -> !call.group(1).equals("REQUEST_STATS_INFO"))
                .collect(Collectors.toMap(call -> call.group(1), call -> Integer.valueOf(call.group(2))));
    }
}
