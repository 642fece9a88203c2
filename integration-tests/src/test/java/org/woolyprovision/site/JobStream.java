package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Lab;

/**
 * Users who never stop submitting. A Wooly job calls the server again and again, and fails if the server or the libraries
 * have been replaced under it. An ordinary one runs a step.
 */
final class JobStream {
    private static final String FOLDER = "/var/tmp/stream";

    private final Site site;

    /** The hosts' disks must outlast a reboot, as the lab's do. */
    JobStream(Site site) {
        this.site = site;
        for (String host : Lab.HOSTS) {
            site.sh(host, "install -d -o user1 " + FOLDER);
            for (String file : List.of("lab/probe.py", "site/stream/submit.sh", "site/stream/job.sh")) {
                site.lab()
                        .upload(
                                Lab.CHECKOUT.resolve("integration-tests/src/test/resources/org/woolyprovision/" + file),
                                host,
                                FOLDER + "/" + Path.of(file).getFileName());
            }
        }
    }

    void start() {
        site.sh("ctl", "systemd-run --quiet --unit=stream --uid=user1 --working-directory=" + FOLDER + " sh submit.sh");
    }

    /** Waits until a job of this kind, {@code wooly} or {@code plain}, has passed on the node since the call. */
    void awaitOneMore(String kind, String node) {
        long before = passed(kind, node);
        Await.until("a " + kind + " job passes on " + node, () -> passed(kind, node) > before);
    }

    private long passed(String kind, String node) {
        return jobs().stream()
                .filter(job -> job.matches("\\d+ " + kind + " COMPLETED " + node + " .*"))
                .count();
    }

    /** Stops submitting, lets the queue run dry, and checks that every job that Slurm took has passed. */
    void finishAndCheck() {
        site.sh("ctl", "touch " + FOLDER + "/stop");
        Await.until(
                "the users have stopped",
                () -> site.lab()
                                .exec("ctl", "systemctl", "is-active", "--quiet", "stream")
                                .exitCode()
                        != 0);
        Await.until("the queue is empty", () -> site.sh("ctl", "squeue -h").isEmpty());
        String outputs = Lab.HOSTS.stream()
                .map(host -> site.sh(host, "grep -r . " + FOLDER + " --include='*.out' || true"))
                .collect(Collectors.joining("\n"));
        // Slurm refuses Wooly jobs until the pool is there.
        assertThat(site.sh(
                        "ctl",
                        "cat " + FOLDER + "/plain.refused; sed '/Invalid generic resource/d' " + FOLDER
                                + "/wooly.refused"))
                .doesNotContain("submission failed");
        assertThat(jobs()).as(outputs).allMatch(job -> job.matches("\\d+ \\w+ COMPLETED \\w+ 0"));
        assertThat(jobs().stream().map(job -> job.split(" ")[0]))
                .containsExactlyInAnyOrderElementsOf(
                        site.lab().read("ctl", FOLDER + "/submitted").lines().toList());
    }

    private List<String> jobs() {
        return site.sh("ctl", "squeue -h -t all -u user1 -O 'JobID:0 ,Name:0 ,State:0 ,NodeList:0 ,RestartCnt:0'")
                .lines()
                .filter(job -> !job.contains(" wooly-sanity "))
                .toList();
    }
}
