package org.woolyprovision.slurm.why;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.jobs.Rows;

/**
 * The cluster at one moment, as far as the user may see it.
 *
 * @param config some of the controller's settings, with the time as {@code Now} and the one who asks as {@code User}
 * @param jobs those that run or wait
 * @param asked the job that was asked for; the tasks of an array, or the parts of a heterogeneous job
 */
public record Snapshot(
        Pairs config,
        Map<String, Pairs> partitions,
        List<Pairs> reservations,
        Map<String, NodeLoad> nodes,
        List<Job> jobs,
        List<Job> asked) {

    public static Fact<Snapshot> of(SlurmHost slurm) {
        return of(slurm, "");
    }

    public static Fact<Snapshot> of(SlurmHost slurm, String job) {
        return new Query(slurm, job);
    }

    public static Snapshot parse(String output) {
        Rows rows = Rows.parse(output);
        Map<String, Pairs> partitions = new LinkedHashMap<>();
        records(rows, "partition", "PartitionName")
                .forEach(partition -> partitions.put(partition.get("PartitionName"), partition));
        Map<String, NodeLoad> nodes = new LinkedHashMap<>();
        rows.of("node", 10).forEach(row -> nodes.computeIfAbsent(row.get(0), name -> NodeLoad.of(row)));
        return new Snapshot(
                new Pairs(rows.pairs("config")),
                partitions,
                records(rows, "reservation", "ReservationName"),
                nodes,
                Job.in(rows, "job"),
                Job.in(rows, "asked"));
    }

    /** Of those asked for, the one with that very id, or else the first that waits. */
    public Optional<Job> meant(String id) {
        return asked.stream()
                .min(Comparator.comparing((Job job) -> !job.id().equals(id)).thenComparing(job -> !job.isPending()));
    }

    /** The jobs on each node that has any. */
    public Map<String, List<Job>> running() {
        Map<String, List<Job>> running = new HashMap<>();
        jobs.stream()
                .filter(job -> !job.isPending())
                .forEach(job -> job.nodes()
                        .forEach(node -> running.computeIfAbsent(node, name -> new ArrayList<>())
                                .add(job)));
        return running;
    }

    Pairs partition(String name) {
        return partitions.getOrDefault(name, new Pairs(Map.of()));
    }

    boolean isLinear() {
        return config.get("SelectType").endsWith("linear");
    }

    boolean hasParameter(String word) {
        return config.get("SelectTypeParameters").toUpperCase(Locale.ROOT).contains(word);
    }

    private static List<Pairs> records(Rows rows, String tag, String key) {
        return rows.of(tag, 1)
                .map(row -> Pairs.parse(row.get(0), " "))
                .filter(record -> !record.get(key).isEmpty())
                .toList();
    }

    private record Query(SlurmHost slurm, String job) implements Fact<Snapshot> {
        @Override
        public Command command() {
            String folder = new HostPath(slurm.program("scontrol"))
                    .parent()
                    .orElseThrow()
                    .text();
            return slurm.configured(Rows.printedBy(Command.script(Snapshot.class, "snapshot.sh", folder, job)));
        }

        @Override
        public Snapshot parse(CommandResult result) {
            if (!result.succeeded()) {
                throw new TaskFailure(
                        "Slurm's controller does not answer. Check that \"sinfo\" and \"squeue\" work on this host. It gave: "
                                + (result.timedOut()
                                        ? "no answer in time"
                                        : result.stderr().strip()));
            }
            return Snapshot.parse(result.stdout());
        }

        @Override
        public boolean live() {
            return true;
        }
    }
}
