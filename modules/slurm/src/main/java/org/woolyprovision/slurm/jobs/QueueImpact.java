package org.woolyprovision.slurm.jobs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.jobs.Capacity.Section;

/** What becomes of the pending jobs once the controller has read its files. Both cases are as seen on 22.05 and 24.11. */
public final class QueueImpact {
    private static final int REQUESTS_SHOWN = 20;
    private static final int JOBS_SHOWN = 10;

    /** They fit somewhere now and then nowhere. Slurm holds each as BadConstraints, also after it fits again. */
    private final List<PendingJob> stranded = new ArrayList<>();

    /** They ask for a name that leaves GresTypes. Slurm forgets that, and starts them on any node. */
    private final List<PendingJob> stripped = new ArrayList<>();

    private final Set<String> leaving;
    private final boolean isWhole;

    QueueImpact(Queue queue, SlurmConf files) {
        Capacity before = queue.capacity();
        Capacity after = Capacity.of(files, before);
        boolean spreads =
                files.items("SelectTypeParameters").stream().anyMatch("MULTIPLE_SHARING_GRES_PJ"::equalsIgnoreCase);
        isWhole = queue.isWhole();
        leaving = new TreeSet<>(before.gresTypes());
        leaving.removeAll(after.gresTypes());
        Map<Request, Boolean> stopsFitting = new HashMap<>();
        for (PendingJob job : queue.jobs()) {
            if (job.request().gresNames().anyMatch(leaving::contains)) {
                stripped.add(job);
            } else if (stopsFitting.computeIfAbsent(
                    job.request(),
                    request -> !fits(request, after, before, spreads) && fits(request, before, before, spreads))) {
                stranded.add(job);
            }
        }
    }

    /** The reload with a warning of the jobs that it strands, or no reload yet if it would start any without its GRES. */
    public static Outcome ofReload(HostView host, SlurmHost slurm, boolean force, Supplier<Outcome> reload) {
        Outcome planned = reload.get();
        Queue queue = host.read(Queue.of(slurm));
        return queue.jobs().isEmpty()
                ? planned
                : new QueueImpact(queue, HostFiles.of(host, slurm).meaningOf(slurm.requireConf())).on(planned, force);
    }

    Outcome on(Outcome reload, boolean force) {
        String names = String.join(" and ", leaving);
        String loss = "Taking " + names + " out of GresTypes ";
        if (!force && (!stripped.isEmpty() || (!isWhole && !leaving.isEmpty()))) {
            return Outcome.of(Result.OK
                    .setting("slurm_reload_waits", true)
                    .deferring(loss + "would start pending jobs without it, on any node:\n"
                            + (stripped.isEmpty()
                                    ? "  perhaps one of those that there are too many of to read\n"
                                    : list(stripped))
                            + "Let them run or cancel them, and try again; or set wooly_on_busy to force."));
        }
        List<String> warnings = new ArrayList<>();
        if (!stripped.isEmpty()) {
            warnings.add(loss + "starts these pending jobs without it, on any node:\n"
                    + list(stripped).stripTrailing());
        }
        if (!stranded.isEmpty()) {
            warnings.add("After this reload these pending jobs no longer fit anywhere:\n" + list(stranded)
                    + "Slurm holds such a job as BadConstraints. Once it fits again, run \"scontrol release\" on it.");
        }
        if (!isWhole) {
            warnings.add(
                    "The queue is too long to read whole; only its first jobs were checked for whether they still fit.");
        }
        return new Outcome(
                reload.changes(),
                reload.known().warning(warnings),
                reload.conclusion()
                        .map(conclude -> results -> conclude.apply(results).warning(warnings)));
    }

    private static boolean fits(Request request, Capacity capacity, Capacity live, boolean spreadsShards) {
        return request.partitions().stream().anyMatch(name -> {
            Section partition = capacity.partitions().get(name);
            Section now = live.partitions().get(name);
            // A job that gave no size shows the default of the day, and takes the next one.
            boolean takesDefault = now != null && request.memory() == now.memoryPerCpu();
            return partition != null
                    && new Fit(request, takesDefault ? partition.memoryPerCpu() : 0, spreadsShards).in(partition);
        });
    }

    private static String list(List<PendingJob> jobs) {
        Map<String, List<PendingJob>> byRequest = jobs.stream()
                .collect(Collectors.groupingBy(
                        job -> job.request().describe(), LinkedHashMap::new, Collectors.toList()));
        StringBuilder text = new StringBuilder();
        byRequest.entrySet().stream().limit(REQUESTS_SHOWN).forEach(group -> {
            List<PendingJob> same = group.getValue();
            text.append(same.stream()
                            .limit(JOBS_SHOWN)
                            .map(job -> job.id() + " (" + job.user() + ")")
                            .collect(Collectors.joining(", ", "  ", "")))
                    .append(same.size() > JOBS_SHOWN ? " and " + (same.size() - JOBS_SHOWN) + " more" : "")
                    .append(": ")
                    .append(group.getKey())
                    .append('\n');
        });
        int rest = byRequest.values().stream()
                .skip(REQUESTS_SHOWN)
                .mapToInt(List::size)
                .sum();
        return text + (rest > 0 ? "  and " + rest + " more\n" : "");
    }
}
