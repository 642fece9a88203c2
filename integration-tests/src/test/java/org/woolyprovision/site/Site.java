package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.cli.RepeatedRuns;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.Layout;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;

/** A lab as an admin and a user see it through the bundled playbook. The GPUs and WoolyAI's binaries are stand-ins. */
record Site(Lab lab, RepeatedRuns program) implements AutoCloseable {
    static final String SLURM_CONF = "/etc/slurm/slurm.conf";
    static final String GRES_CONF = "/etc/slurm/gres.conf";
    static final String PROLOG = "/usr/local/bin/woolyai-task-prolog.sh";
    static final String CLIENT_CONFIG = "/usr/local/etc/wooly-client-config.toml";
    static final String PRELOAD = "/usr/local/lib/woolyai/libpreload_dlopen.so";
    static final String OPT_IN = "--export=ALL,USE_WOOLY=1";

    /** Two cards of 81559 MiB, less the server's 2048. */
    static final long POOL = 161_070;

    /** One change on one host, from a JSON report. */
    record Change(String host, String action, String subject, String details, String diff) {}

    static Site up(SlurmRelease slurm) {
        return up(slurm, Layout.COPIED);
    }

    static Site up(SlurmRelease slurm, Layout layout, Lab.Extra... extras) {
        Lab lab = Lab.up(slurm, layout, extras);
        return new Site(lab, new RepeatedRuns(lab));
    }

    static Site applied(SlurmRelease slurm) {
        Site site = up(slurm);
        try {
            site.apply().expectExit(0);
            return site;
        } catch (AssertionError e) {
            site.close();
            throw e;
        }
    }

    Result apply(String... flags) {
        return run("apply", flags);
    }

    Result run(String command, String... flags) {
        Result result = program.run(
                Stream.concat(Stream.of(command, "site.yml"), Stream.of(flags)).toList());
        assertThat(result.output()).doesNotContain(Lab.LICENCE_SECRET, "\tat ", "internal error");
        return result;
    }

    static List<Change> changes(Result jsonReport) {
        List<Change> changes = new ArrayList<>();
        for (JsonNode task : json(jsonReport).required("run").required("tasks")) {
            for (JsonNode result : task.required("results")) {
                for (JsonNode host : result.required("hosts")) {
                    for (JsonNode change : result.required("changes")) {
                        changes.add(new Change(
                                result.required("delegated_to").asText(host.asText()),
                                change.required("action").asText(),
                                change.required("subject").asText(),
                                change.required("details").toString(),
                                change.required("diff").asText("")));
                    }
                }
            }
        }
        return changes;
    }

    static JsonNode json(Result report) {
        try {
            return new ObjectMapper().readTree(report.stdout());
        } catch (IOException e) {
            throw new AssertionError("not JSON: " + report, e);
        }
    }

    /** Adds lines to a file of the site folder. */
    void add(String file, String lines) {
        try {
            Path path = lab.site().resolve(file);
            Files.createDirectories(path.getParent());
            Files.writeString(path, lines + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Gives all hosts these variables, in place of those of an earlier call. */
    void set(String variables) {
        write("group_vars/all.yml", variables);
    }

    void write(String file, String lines) {
        add(file, "");
        try {
            Files.writeString(lab.site().resolve(file), lines + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Applies, and requires that the plan showed just those changes and that no drift is left. */
    Result applyAsPlanned() {
        Result plan = run("plan", "--format", "json").expectExit(0);
        Result applied = apply("--diff", "--format", "json").expectExit(0);
        assertThat(changes(applied)).containsExactlyInAnyOrderElementsOf(changes(plan));
        run("drift").expectExit(0);
        return applied;
    }

    /** As {@link #files}, without the times and the journal. */
    Set<String> paths() {
        return files().keySet().stream()
                .filter(path -> !path.contains(" /var/lib/wooly-provision"))
                .collect(Collectors.toSet());
    }

    String sh(String host, String script) {
        return lab.exec(host, "sh", "-c", script).text();
    }

    /** Edits every host's Slurm files as an admin would have, and restarts the daemons. */
    void reconfigure(String script) {
        Lab.HOSTS.forEach(host -> sh(host, script));
        Lab.HOSTS.stream().skip(1).forEach(host -> sh(host, "systemctl restart slurmd"));
        sh("ctl", "systemctl restart slurmctld");
        Await.until(
                "all nodes are idle",
                () -> lab.exec("ctl", "sinfo", "-h", "-o", "%T").stdout().equals("idle\n"));
    }

    void powerOff(String node, String reason) {
        lab.exec(node, "poweroff");
        Await.until(node + " is off", () -> lab.exec(node, "true").exitCode() != 0);
        markDown(node, reason);
    }

    /**
     * A controller that has just started takes note of the node's last answer seconds late. It then returns the node to
     * service, and gives it jobs that never start. So the node is marked down until it stays so.
     */
    void markDown(String node, String reason) {
        Await.until(node + " stays down", () -> {
            lab.exec("ctl", "scontrol", "update", "NodeName=" + node, "State=DOWN", "Reason=" + reason)
                    .expectExit(0);
            sh("ctl", "sleep 5");
            return node(node, "%T").startsWith("down");
        });
    }

    /** The checksum, mode, owner and time of all that a run could write, by "host path". */
    Map<String, String> files() {
        Map<String, String> files = new TreeMap<>();
        for (String host : Lab.HOSTS) {
            String listing = sh(
                    host,
                    "find /etc /usr/local /opt /srv /home /root $(ls -d /var/lib/wooly* 2>/dev/null) -xdev"
                            + " ! -name .sudo_as_admin_successful \\( -type d -printf '%p\\t%m %u\\n' -o -printf '%p\\t%y %m %u %s %C@\\n' \\)");
            listing.lines()
                    .map(line -> line.split("\t"))
                    .forEach(fields -> files.put(host + " " + fields[0], fields[1]));
        }
        return files;
    }

    /** Differs after any daemon has restarted or read its files again, or any job has been submitted. */
    String activity() {
        StringBuilder activity =
                new StringBuilder(sh("ctl", "scontrol show config | grep -E '^(BOOT_TIME|NEXT_JOB_ID)'"));
        Lab.HOSTS.forEach(host ->
                activity.append(sh(host, "systemctl show -p MainPID,InvocationID slurmd slurmctld woolyai-server")));
        return activity.toString();
    }

    /** Asked for one node, 24.11 goes on calling it mixed after its job has ended, until it is asked for all. */
    String node(String name, String format) {
        return lab.exec("ctl", "sh", "-c", "sinfo >/dev/null; sinfo -h -N -n \"$1\" -o \"$2\"", "sh", name, format)
                .text();
    }

    Result srun(String... arguments) {
        return lab.asUser(
                "ctl",
                Stream.concat(Stream.of("timeout", "60", "srun"), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    /** Submits a job that runs until it is cancelled. */
    String hold(String... options) {
        List<String> command =
                new ArrayList<>(List.of("sbatch", "--parsable", "--output=/dev/null", "--wrap=sleep 1000"));
        command.addAll(List.of(options));
        return lab.asUser("ctl", command.toArray(String[]::new)).text();
    }

    String state(String job) {
        return lab.exec("ctl", "squeue", "-h", "-t", "all", "-j", job, "-o", "%T %r")
                .text();
    }

    void awaitState(String job, String state) {
        Await.until("job " + job + " is " + state, () -> state(job).startsWith(state));
    }

    /** Each as its kind and nodes, such as {@code wooly-wait gpu01}. */
    List<String> reservations() {
        return sh(
                        "ctl",
                        "scontrol -o show reservation | sed -n 's/^ReservationName=\\([^ ]*\\)-[0-9]* .* Nodes=\\([^ ]*\\) .*/\\1 \\2/p'")
                .lines()
                .toList();
    }

    void cancelJobs() {
        lab.exec("ctl", "scancel", "--user=user1").expectExit(0);
        Await.until(
                "the queue is empty",
                () -> lab.exec("ctl", "squeue", "-h").text().isEmpty());
    }

    void assertCopiesAreEqual() {
        assertThat(Lab.HOSTS)
                .allSatisfy(
                        host -> assertThat(lab.read(host, SLURM_CONF)).as(host).isEqualTo(lab.read("ctl", SLURM_CONF)));
    }

    @Override
    public void close() {
        program.close();
        lab.close();
    }
}
