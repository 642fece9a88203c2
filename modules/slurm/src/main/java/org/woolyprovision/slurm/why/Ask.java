package org.woolyprovision.slurm.why;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.woolyprovision.slurm.config.Gres;

/**
 * What a job asks for. A total over several nodes is taken as spread evenly.
 *
 * @param cpus on each node, as are {@code gres} and {@code memory}
 * @param memory in MiB; empty for all that a node has
 * @param exclusive whether it wants its nodes to itself, by its own wish or its partition's
 * @param minutes its time limit, if it has one
 * @param reservation empty if it names none
 */
public record Ask(
        List<String> partitions,
        long nodes,
        long cpus,
        Optional<Long> memory,
        List<Gres> gres,
        String constraint,
        Set<String> required,
        Set<String> excluded,
        boolean exclusive,
        Optional<Long> minutes,
        String reservation) {

    private static final Pattern TIME = Pattern.compile("(?:(\\d{1,6})-)?(\\d{1,9})(?::(\\d{1,9}))?(?::(\\d{1,9}))?");

    public long count(String name) {
        return Gres.totals(gres).getOrDefault(name, 0L);
    }

    /** Such as "1 node of main: 2 CPUs, 4000 MiB of RAM, gpu:1". */
    public String describe() {
        List<String> parts = new ArrayList<>(List.of(
                cpus + (cpus == 1 ? " CPU" : " CPUs"),
                memory.map(size -> size + " MiB of RAM").orElse("all the RAM")));
        gres.forEach(item -> parts.add(item.toString()));
        if (!constraint.isEmpty()) {
            parts.add("the features " + constraint);
        }
        if (exclusive) {
            parts.add("no other job beside it");
        }
        return (nodes == 1 ? "1 node" : nodes + " nodes") + " of " + String.join(" or ", partitions)
                + (nodes == 1 ? ", with " : ", each with ") + String.join(", ", parts);
    }

    static long share(long total, long nodes) {
        return (total + nodes - 1) / Math.max(1, nodes);
    }

    static Gres counting(Gres gres, long count) {
        return new Gres(gres.name(), gres.type(), true, count);
    }

    /** Of two items for one resource, the larger. */
    static List<Gres> largest(List<Gres> items) {
        Map<String, Gres> kept = new LinkedHashMap<>();
        items.forEach(item -> kept.merge(
                item.name() + ":" + item.type(), item, (one, other) -> one.count() < other.count() ? other : one));
        return List.copyOf(kept.values());
    }

    /** A time as {@code sbatch} takes it and {@code squeue} prints it, rounded up. To Slurm, 0 is no limit. */
    static Optional<Long> minutes(String text) {
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            return Optional.empty();
        }
        long[] parts = IntStream.rangeClosed(1, 4)
                .mapToLong(group -> time.group(group) == null ? 0 : Long.parseLong(time.group(group)))
                .toArray();
        long seconds = (time.group(1) != null || time.group(4) != null)
                ? ((parts[0] * 24 + parts[1]) * 60 + parts[2]) * 60 + parts[3]
                : parts[1] * 60 + parts[2];
        return Optional.of(share(seconds, 60)).filter(minutes -> minutes > 0);
    }
}
