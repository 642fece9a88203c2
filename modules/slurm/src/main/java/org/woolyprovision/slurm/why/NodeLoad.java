package org.woolyprovision.slurm.why;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.woolyprovision.slurm.config.CommaList;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.jobs.Rows;

/**
 * What a node has, and how much of it jobs hold.
 *
 * @param state in lower case: the base state, and then its flags
 * @param memory in MiB
 * @param gresUsed the items as Slurm prints them
 * @param reason why it is down or drained; empty if it is not
 */
public record NodeLoad(
        String name,
        String address,
        List<String> state,
        long cpus,
        long cpusUsed,
        long memory,
        long memoryUsed,
        List<Gres> gres,
        List<String> gresUsed,
        Set<String> features,
        String reason) {

    private static final Set<String> CLOSED = Set.of(
            "down",
            "drain",
            "drained",
            "draining",
            "fail",
            "future",
            "invalid_reg",
            "inval",
            "not_responding",
            "powering_down",
            "reboot_requested",
            "reboot_issued",
            "unknown");
    private static final Pattern PER_GPU = Pattern.compile("(\\d{1,18})/\\d+");
    private static final Pattern INDICES = Pattern.compile("IDX:(\\d[-,\\d]*)");

    static NodeLoad of(List<String> row) {
        // Allocated, idle, other and total.
        String[] cpus = row.get(3).split("/");
        return new NodeLoad(
                row.get(0),
                row.get(1),
                List.of(row.get(2)
                        .toLowerCase(Locale.ROOT)
                        .replace("*", "+not_responding")
                        .split("\\+")),
                number(cpus[cpus.length - 1]),
                number(cpus[0]),
                number(row.get(4)),
                number(row.get(5)),
                Gres.parseList(row.get(6)),
                CommaList.split(row.get(7)),
                Set.copyOf(CommaList.split(row.get(8))),
                row.get(9).equals("none") ? "" : row.get(9));
    }

    public boolean takesJobs() {
        return Collections.disjoint(state, CLOSED);
    }

    /** Whether Slurm expects no machine there now. */
    public boolean isOff() {
        return !Collections.disjoint(state, Set.of("powered_down", "powering_down", "future"));
    }

    /** Without the flags that come and go with the scheduler's plans. */
    public String stateText() {
        return state.stream().filter(flag -> !flag.equals("planned")).distinct().collect(Collectors.joining("+"));
    }

    public long total(String name) {
        return total(new Gres(name, "", true, 1));
    }

    long total(Gres wanted) {
        return sum(gres.stream(), wanted);
    }

    /** For shards and MPS on 22.05 this counts the GPUs that carry any. */
    public long used(String name) {
        return sum(gresUsed.stream().map(Gres::parse), new Gres(name, "", true, 1));
    }

    /** The most that one job could ever have. Shards must come from one GPU unless they may {@code spread}. */
    long most(Gres wanted, boolean spread) {
        return isShared(wanted) && !spread
                ? Ask.share(total(wanted), Math.max(1, total(gpusOf(wanted))))
                : total(wanted);
    }

    /** A GPU is given out either whole or in shards. {@code running} are the node's jobs. */
    long free(Gres wanted, boolean spread, List<Job> running) {
        long idleGpus = total(gpusOf(wanted)) - sum(gresUsed.stream().map(Gres::parse), gpusOf(wanted));
        List<Long> shares = Stream.of("shard", "mps")
                .flatMap(name -> shares(new Gres(name, wanted.type(), true, 1), running).stream())
                .toList();
        if (wanted.name().equals("gpu")) {
            return Math.max(0, idleGpus - shares.size());
        }
        if (!isShared(wanted)) {
            return total(wanted) - sum(gresUsed.stream().map(Gres::parse), wanted);
        }
        long each = most(wanted, false);
        LongStream room = LongStream.concat(
                LongStream.range(shares.size(), idleGpus).map(gpu -> each),
                shares.stream().mapToLong(held -> Math.max(0, each - held)));
        return spread ? room.sum() : room.max().orElse(0);
    }

    /** The shards held on each GPU that carries any. 22.05 names only the GPUs, which are then taken to be filled in turn. */
    private List<Long> shares(Gres wanted, List<Job> running) {
        List<Long> shares = new ArrayList<>();
        long each = most(wanted, false);
        long held = running.stream()
                .mapToLong(job -> job.ask().count(wanted.name()))
                .sum();
        for (String item : gresUsed.stream()
                .filter(item -> matches(Gres.parse(item), wanted))
                .toList()) {
            PER_GPU.matcher(item)
                    .results()
                    .map(gpu -> Long.valueOf(gpu.group(1)))
                    .filter(count -> count > 0)
                    .forEach(shares::add);
            Matcher indices = INDICES.matcher(item);
            for (int left = indices.find()
                            ? Rows.names("[" + indices.group(1) + "]").size()
                            : 0;
                    left > 0;
                    left--) {
                long here = Math.max(1, Math.min(each, held - (left - 1)));
                shares.add(here);
                held -= here;
            }
        }
        return shares;
    }

    private static boolean isShared(Gres gres) {
        return gres.name().equals("shard") || gres.name().equals("mps");
    }

    private static Gres gpusOf(Gres wanted) {
        return new Gres("gpu", wanted.type(), true, 1);
    }

    private static long sum(Stream<Gres> items, Gres wanted) {
        return items.filter(item -> matches(item, wanted))
                .mapToLong(Gres::count)
                .sum();
    }

    private static boolean matches(Gres item, Gres wanted) {
        return item.name().equals(wanted.name())
                && (wanted.type().isEmpty() || item.type().equals(wanted.type()));
    }

    private static long number(String text) {
        return Pairs.number(text.strip()).orElse(0L);
    }
}
