package org.woolyprovision.slurm.jobs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.config.CommaList;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.jobs.Capacity.Section;

/**
 * The pending jobs, and the configuration by which the running controller judges them.
 *
 * @param isWhole false if the queue was too long to read to its end
 */
record Queue(List<PendingJob> jobs, Capacity capacity, boolean isWhole) {

    /** The fields of a job's line, in the order of {@code queue.sh}. */
    private enum Field {
        NUMBER,
        ID,
        USER,
        PARTITIONS,
        MOST_NODES,
        TASKS,
        CPUS_PER_NODE,
        MEMORY,
        TOTALS,
        PER_NODE,
        PER_SOCKET,
        PER_TASK,
        PER_JOB,
        CONSTRAINT,
        REQUIRED;

        private static final List<Field> ORDER = List.of(values());

        String of(List<String> row) {
            return row.get(ORDER.indexOf(this));
        }

        long numberIn(List<String> row) {
            return Capacity.number(of(row)).orElse(1L);
        }
    }

    /** One call to the controller if no job waits, and otherwise five. */
    static Fact<Queue> of(SlurmHost slurm) {
        return new Query(slurm);
    }

    static Queue parse(String output, boolean isWhole) {
        Rows rows = Rows.parse(output);
        Map<String, String> excluded = rows.pairs("excluded");
        List<PendingJob> jobs = rows.of("job", Field.values().length)
                .sorted(Comparator.comparingLong(Field.NUMBER::numberIn))
                .map(row -> new PendingJob(
                        Field.ID.of(row).replaceFirst("%\\d+", ""),
                        Field.USER.of(row),
                        request(row, excluded.getOrDefault(Field.NUMBER.of(row), ""))))
                .toList();
        return new Queue(jobs, capacity(rows), isWhole);
    }

    private static Capacity capacity(Rows rows) {
        Map<String, String> config = rows.pairs("config");
        Map<String, String> memory = rows.pairs("memory");
        Map<String, Section> partitions = new HashMap<>();
        rows.of("nodes", 6).forEach(row -> {
            Shape shape = new Shape(
                    Capacity.number(row.get(2)).orElse(0L),
                    Capacity.number(row.get(3)).orElse(0L),
                    Set.copyOf(CommaList.split(row.get(4))),
                    Gres.parseList(row.get(5)));
            long perCpu = Capacity.number(memory.getOrDefault(row.get(0), config.getOrDefault("DefMemPerCPU", "")))
                    .orElse(0L);
            partitions
                    .computeIfAbsent(row.get(0), name -> new Section(new HashMap<>(), perCpu))
                    .nodes()
                    .computeIfAbsent(shape, key -> new HashSet<>())
                    .addAll(Rows.names(row.get(1)));
        });
        return new Capacity(Set.copyOf(CommaList.split(config.getOrDefault("GresTypes", ""))), partitions);
    }

    private static Request request(List<String> row, String excluded) {
        // For a pending job these totals are what it asks for; NumNodes would be the scheduler's estimate.
        Map<String, Long> totals = new HashMap<>();
        CommaList.split(Field.TOTALS.of(row)).stream()
                .map(item -> item.split("=", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> Capacity.number(pair[1]).ifPresent(count -> totals.put(pair[0], count)));
        long leastNodes = totals.getOrDefault("node", 1L);
        List<Gres> perTask = Rows.gres(Field.PER_TASK.of(row));
        List<Gres> perNode = new ArrayList<>(Rows.gres(Field.PER_NODE.of(row)));
        perNode.addAll(Rows.gres(Field.PER_SOCKET.of(row)));
        perNode.addAll(perTask);
        List<Gres> perJob = new ArrayList<>(Rows.gres(Field.PER_JOB.of(row)));
        perTask.forEach(
                gres -> perJob.add(new Gres(gres.name(), gres.type(), true, gres.count() * Field.TASKS.numberIn(row))));
        return new Request(
                CommaList.split(Field.PARTITIONS.of(row)),
                leastNodes,
                Math.max(leastNodes, Field.MOST_NODES.numberIn(row)),
                totals.getOrDefault("cpu", 1L),
                Field.CPUS_PER_NODE.numberIn(row),
                Rows.mebibytes(Field.MEMORY.of(row)),
                perNode,
                perJob,
                Field.CONSTRAINT.of(row),
                Rows.names(Field.REQUIRED.of(row)),
                Rows.names(excluded));
    }

    private record Query(SlurmHost slurm) implements Fact<Queue> {
        @Override
        public Command command() {
            return slurm.configured(Rows.printedBy(Command.script(
                    Queue.class,
                    "queue.sh",
                    slurm.program("scontrol"),
                    slurm.program("squeue"),
                    slurm.program("sinfo"))));
        }

        @Override
        public Queue parse(CommandResult result) {
            if (!result.succeeded()) {
                throw new TaskFailure("Slurm does not list its pending jobs, so there is no telling what a reload would"
                        + " do to them. Check that \"squeue\" and \"sinfo\" work on this host. It gave: "
                        + (result.timedOut()
                                ? "no answer in time"
                                : result.stderr().strip()));
            }
            return Queue.parse(result.stdout(), !result.truncated());
        }

        @Override
        public boolean live() {
            return true;
        }
    }
}
