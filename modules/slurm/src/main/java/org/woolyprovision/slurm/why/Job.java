package org.woolyprovision.slurm.why;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.woolyprovision.slurm.config.CommaList;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.jobs.Rows;

/**
 * A job in the queue.
 *
 * @param id as {@code squeue} shows it; {@code 9_[1-3]} stands for the waiting tasks of an array
 * @param reason Slurm's own word for why it waits
 * @param asksByNode whether all its GRES is asked for as {@code --gres} does
 * @param end when it must end, if it runs and has a time limit
 */
public record Job(
        String id,
        String user,
        String state,
        String reason,
        Ask ask,
        String dependency,
        String qos,
        String account,
        long priority,
        Set<String> nodes,
        boolean asksByNode,
        Optional<String> end) {

    /** In the order of {@code snapshot.sh}. */
    private enum Field {
        ID,
        USER,
        STATE,
        REASON,
        PARTITIONS,
        NODES,
        TASKS,
        CPUS_PER_NODE,
        MEMORY,
        MEMORY_PER_GPU,
        TOTALS,
        PER_NODE,
        PER_SOCKET,
        PER_TASK,
        PER_JOB,
        CONSTRAINT,
        REQUIRED,
        OVERSUBSCRIBE,
        TIME,
        RESERVATION,
        DEPENDENCY,
        QOS,
        ACCOUNT,
        PRIORITY,
        NODE_LIST,
        END;

        private static final List<Field> ORDER = List.of(values());

        String of(List<String> row) {
            return row.get(ORDER.indexOf(this));
        }

        /** The first of a range, such as that of {@code --nodes=2-4}. */
        long numberIn(List<String> row) {
            return Pairs.number(of(row).replaceFirst("-.*", "")).orElse(1L);
        }
    }

    /** What Slurm gives a running job that has no time limit. */
    private static final long A_YEAR = 365 * 24 * 60;

    public boolean isPending() {
        return state.equals("PENDING");
    }

    /** As {@code scontrol} takes it. */
    String handle() {
        return id.replaceFirst("_\\[.*", "");
    }

    String label() {
        return "job " + id + " (" + user + ")";
    }

    static List<Job> in(Rows rows, String tag) {
        Map<String, String> excluded = rows.pairs("excluded");
        return rows.of(tag, Field.values().length)
                .map(row -> of(row, excluded.getOrDefault(Field.ID.of(row), "")))
                .toList();
    }

    private static Job of(List<String> row, String excluded) {
        Ask ask = ask(row, excluded);
        return new Job(
                Field.ID.of(row),
                Field.USER.of(row),
                Field.STATE.of(row),
                Field.REASON.of(row),
                ask,
                Field.DEPENDENCY.of(row),
                Field.QOS.of(row),
                Field.ACCOUNT.of(row),
                Field.PRIORITY.numberIn(row),
                Rows.names(Field.NODE_LIST.of(row)),
                Stream.of(Field.PER_SOCKET, Field.PER_TASK, Field.PER_JOB)
                        .allMatch(field -> Rows.gres(field.of(row)).isEmpty()),
                ask.minutes().map(limit -> Field.END.of(row)).filter(time -> time.matches("\\d.*")));
    }

    private static Ask ask(List<String> row, String excluded) {
        Pairs totals = Pairs.parse(Field.TOTALS.of(row), ",");
        long nodes = Math.max(1, Field.NODES.numberIn(row));
        long cpus = Math.max(
                Field.CPUS_PER_NODE.numberIn(row),
                Ask.share(totals.numberOf("cpu").orElse(1L), nodes));
        List<Gres> items = new ArrayList<>(Rows.gres(Field.PER_NODE.of(row)));
        items.addAll(Rows.gres(Field.PER_SOCKET.of(row)));
        Rows.gres(Field.PER_TASK.of(row))
                .forEach(gres ->
                        items.add(Ask.counting(gres, gres.count() * Ask.share(Field.TASKS.numberIn(row), nodes))));
        Rows.gres(Field.PER_JOB.of(row)).forEach(gres -> items.add(Ask.counting(gres, Ask.share(gres.count(), nodes))));
        List<Gres> gres = Ask.largest(items);
        return new Ask(
                CommaList.split(Field.PARTITIONS.of(row)),
                nodes,
                cpus,
                memory(row, totals, cpus, gres),
                gres,
                Field.CONSTRAINT.of(row),
                Rows.names(Field.REQUIRED.of(row)),
                Rows.names(excluded),
                Field.OVERSUBSCRIBE.of(row).equals("NO"),
                Ask.minutes(Field.TIME.of(row)).filter(minutes -> minutes != A_YEAR),
                Field.RESERVATION.of(row));
    }

    /** {@code squeue} does not say whether its size is for a node or a CPU, but the job's total does. */
    private static Optional<Long> memory(List<String> row, Pairs totals, long cpus, List<Gres> gres) {
        long size = Rows.mebibytes(Field.MEMORY.of(row));
        String perGpu = Field.MEMORY_PER_GPU.of(row);
        long forGpus = Pairs.number(perGpu.replaceFirst(".*[:=]", "")).orElse(0L)
                * Gres.totals(gres).getOrDefault("gpu", 0L);
        // A partition's default is shown without the prefix, and gives way to a size of the job's own.
        if (forGpus > 0 && (size == 0 || perGpu.startsWith("gres"))) {
            return Optional.of(forGpus);
        }
        boolean perCpu = Rows.mebibytes(totals.get("mem"))
                > size * totals.numberOf("node").orElse(1L) * 1.01;
        return Optional.of(perCpu ? size * cpus : size).filter(total -> total > 0);
    }
}
