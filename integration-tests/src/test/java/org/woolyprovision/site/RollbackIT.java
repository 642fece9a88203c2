package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

@NeedsLab
class RollbackIT {
    private static final String SERVER = "docker inspect -f {{.Id}} woolyai-server";

    /** All of /etc and /usr/local, with attributes and the files' times. */
    private static List<String> files(Site site) {
        return Lab.HOSTS.stream()
                .flatMap(host -> site.sh(
                                host,
                                "find /etc /usr/local -type d -printf '%p %m %U:%G\\n' -o -type l -printf '%p %l\\n' -o -printf '%p %m %U:%G %T@\\n' -exec sha256sum {} + | sort")
                        .lines()
                        .map(line -> host + " " + line))
                .toList();
    }

    private static Result rollback(Site site, String... flags) {
        return site.program()
                .run(Stream.concat(Stream.of("rollback"), Stream.of(flags)).toList());
    }

    @ParameterizedTest
    @MethodSource(SlurmRelease.OLD_AT_LEAST)
    void aFirstInstallIsTakenBackWhileJobsRunButNotUnderAWoolyJob(SlurmRelease slurm) {
        try (Site site = Site.up(slurm)) {
            List<String> before = files(site);
            site.apply().expectExit(0);
            String ordinary = site.hold("--nodelist=gpu02", "--mem=100");
            String wooly = site.hold("--nodelist=gpu01", "--gres=woolyai_vram:1000", "--mem=100", Site.OPT_IN);
            site.awaitState(ordinary, "RUNNING");
            site.awaitState(wooly, "RUNNING");
            List<String> applied = files(site);

            assertThat(rollback(site).expectExit(3).stdout()).contains("Jobs hold 1000 of woolyai_vram");
            assertThat(files(site)).isEqualTo(applied);
            site.lab().exec("ctl", "scancel", wooly).expectExit(0);
            site.awaitState(wooly, "CANCELLED");

            // Each task of this job calls whatever prolog its slurmd believes in.

            String stream = site.lab()
                    .asUser(
                            "ctl",
                            "sbatch",
                            "--parsable",
                            "--nodelist=cpu01",
                            "--mem=100",
                            "--output=/tmp/stream",
                            "--wrap=while :; do srun echo ran; sleep 0.2; done")
                    .text();
            site.awaitState(stream, "RUNNING");
            assertThat(rollback(site).expectExit(0).stdout())
                    .containsSubsequence(
                            "updated " + Site.SLURM_CONF, "Reload slurmd everywhere else", "removed " + Site.PROLOG);
            assertThat(files(site)).isEqualTo(before);
            assertThat(site.srun("--nodes=3", "--mem=100", "hostname").text().lines())
                    .containsExactlyInAnyOrder("cpu01", "gpu01", "gpu02");

            assertThat(site.sh("cpu01", "cat /tmp/stream")).contains("ran").doesNotContainIgnoringCase("prolog");
            assertThat(List.of(site.state(ordinary), site.state(stream)))
                    .allMatch(state -> state.startsWith("RUNNING"));
            assertThat(site.node("gpu01,gpu02", "%G %E").lines()).containsOnly("(null) none");
            assertThat(site.sh("gpu01", "docker ps -aq; systemctl list-units --all --no-legend 'woolyai*'"))
                    .isEmpty();
        }
    }

    @Test
    @Thorough
    void aServerThatDoesNotComeUpIsPutBackAndANodeThatMissedARollbackCatchesUp() {
        try (Site site = Site.applied(SlurmRelease.V24_11)) {
            List<String> applied = files(site);
            site.add("expired.json", "{\"key\": \"expired\"}");
            site.add("inventory/host_vars/gpu02.yml", "wooly_license_file: expired.json");
            // A job defers gpu02's restart, so its bad files come from one run and the failure from the next.
            site.awaitState(
                    site.hold("--nodelist=gpu02", "--gres=woolyai_vram:1000", "--mem=100", Site.OPT_IN), "RUNNING");
            site.apply("-l", "gpu02").expectExit(3);
            site.cancelJobs();
            Result failed = site.apply("-e", "wooly_port=12000").expectExit(1);
            assertThat(failed.output()).contains("The server ended before it was ready", "on gpu02 was put back");
            assertThat(files(site))
                    .filteredOn(line -> line.startsWith("gpu02 "))
                    .isSubsetOf(applied);
            assertThat(site.sh("gpu02", "docker logs woolyai-server")).contains("listening on tcp::10000");
            String healthy = site.sh("gpu02", SERVER);

            site.sh("gpu01", "systemctl stop ssh");
            // The latest run may be on record on gpu01 alone, so none is chosen until one is named.
            String advice = rollback(site).expectExit(3).stdout();
            assertThat(advice).contains("gpu01 could not be reached", "nothing was taken back");
            assertThat(rollback(site, advice.split(" ", 2)[0]).expectExit(3).stdout())
                    .doesNotContain("nothing was taken back");
            site.sh("gpu01", "systemctl start ssh");
            rollback(site).expectExit(0);
            assertThat(files(site)).isEqualTo(applied);
            assertThat(site.sh("gpu01", "docker logs woolyai-server")).contains("listening on tcp::10000");
            assertThat(site.sh("gpu02", SERVER)).isEqualTo(healthy);
            assertAnyPlaybooksServiceAndUsersGoBack(site);
        }
    }

    @Test
    @Thorough
    void aControllerThatDoesNotStartOnTheNewConfigIsPutBackWithAllCopies() {
        try (Site site = Site.up(SlurmRelease.V22_05)) {
            String conf = site.lab().read("ctl", Site.SLURM_CONF);
            String first = Site.json(
                            site.apply("-t", "prolog", "--format", "json").expectExit(3))
                    .at("/run/id")
                    .asText();
            site.sh(
                    "ctl",
                    "mkdir /run/systemd/system/slurmctld.service.d && printf '[Service]\\nExecStartPre=sh -c \"! grep woolyai "
                            + Site.SLURM_CONF
                            + "\"\\n' >/run/systemd/system/slurmctld.service.d/fussy.conf && systemctl daemon-reload");
            String job = site.hold("--mem=100");
            site.awaitState(job, "RUNNING");

            assertThat(site.apply().expectExit(1).output())
                    .contains("slurmctld.service did not start again", "was put back");
            assertThat(site.lab().read("ctl", Site.SLURM_CONF)).isEqualTo(conf);
            site.assertCopiesAreEqual();
            assertThat(site.state(job)).startsWith("RUNNING");
            assertThat(site.node("gpu01,gpu02", "%G %E").lines()).containsOnly("(null) none");

            site.sh("ctl", "rm -r /run/systemd/system/slurmctld.service.d && systemctl daemon-reload");
            site.apply().expectExit(0);
            assertThat(rollback(site, first).expectExit(3).stdout()).contains("still names " + Site.PROLOG);
            site.sh("cpu01", "test -x " + Site.PROLOG);
        }
    }

    private static void assertAnyPlaybooksServiceAndUsersGoBack(Site site) {
        site.sh(
                "cpu01",
                "for unit in stopped restarted; do printf '[Service]\\nExecStart=sleep 1000\\n' >/etc/systemd/system/$unit.service; systemctl start $unit; done");
        site.add("other.yml", """
            - hosts: cpu01
              become: true
              gather_facts: false
              tasks:
                - systemd: {name: stopped, state: stopped}
                - lineinfile: {path: '/etc/systemd/system/{{ item }}.service', regexp: ExecStart, line: ExecStart=sleep 2000}
                  loop: [stopped, restarted]
                - systemd: {daemon_reload: true}
                - systemd: {name: stopped, state: started}
                - systemd: {name: restarted, state: restarted}
                - {copy: {dest: /home/user1/made, content: new}, become_user: user1}
            """);
        String running =
                "for unit in stopped restarted; do ps -o args= $(systemctl show --value -p MainPID $unit); done; ls /home/user1";
        site.program().run(List.of("apply", "other.yml")).expectExit(0);
        assertThat(site.sh("cpu01", running)).isEqualTo("sleep 2000\nsleep 2000\nmade");

        assertThat(rollback(site).expectExit(0).stdout()).doesNotContain("CANNOT BE UNDONE");
        assertThat(site.sh("cpu01", running)).isEqualTo("sleep 1000\nsleep 1000");
    }
}
