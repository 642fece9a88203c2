package org.woolyprovision.slurm.why;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.shell.ShellWords;

/**
 * Names what keeps a request off the node that comes nearest to holding it.
 *
 * @param job empty for a script
 */
record Shortage(Ask ask, Offer offer, Snapshot cluster, Optional<Job> job) {
    private static final int JOBS_NAMED = 3;

    Verdict explain() {
        if (offer.isTaken()) {
            return wholeNodes();
        }
        List<Offer.Amount> lacking = offer.shortages();
        Optional<Offer.Amount> gpus =
                lacking.stream().filter(Offer.Amount::isGpu).findFirst();
        if (gpus.isPresent()
                && gpus.get().total() > 1
                && ((gpus.get().asked() == gpus.get().total() && gpus.get().free() > 0)
                        || !holdingAllGpus().isEmpty())) {
            return allGpus(gpus.get());
        }
        if (lacking.size() == 1
                && isShortOfMemory()
                && (ask.memory().isEmpty() || !holdingAllMemory().isEmpty())) {
            return allMemory(lacking.get(0));
        }
        String summary = "It asks for " + list(lacking, Offer.Amount::asked) + ", and " + node()
                + ", the node that comes nearest, has " + list(lacking, Offer.Amount::free) + " free.";
        return lacking.stream().allMatch(amount -> amount.free() > 0)
                ? new Verdict(
                        Cause.RESOURCES,
                        summary,
                        "Ask for no more than " + list(lacking, Offer.Amount::free) + ". " + otherwiseWait(),
                        lowering(lacking))
                : Verdict.of(Cause.RESOURCES, summary, "Wait, since asking for less does not help. " + holders());
    }

    private Verdict wholeNodes() {
        boolean roomByRequests = offer.amounts().stream()
                .filter(amount ->
                        !amount.name().equals(Offer.MEMORY) && !amount.name().equals(Offer.CPUS))
                .allMatch(amount -> amount.asked()
                                + offer.running().stream()
                                        .mapToLong(other ->
                                                other.ask().count(amount.name().split(":")[0]))
                                        .sum()
                        <= amount.total());
        if (!roomByRequests
                && offer.running().stream()
                        .anyMatch(other -> !other.ask().gres().isEmpty())) {
            return Verdict.of(
                    Cause.RESOURCES,
                    node() + ", the node that comes nearest, has no room for it beside the jobs that run there.",
                    "Wait. " + holders());
        }
        String room = ask.gres().isEmpty() ? "" : ", although its GPUs have room for this one";
        String busy = node() + " runs " + named(offer.running()) + room + ".";
        String later = " Jobs that have started keep their whole node."
                + (needsSizes() ? " Each job also needs --mem, or it takes all the RAM." : "");
        if (cluster.isLinear()) {
            return Verdict.of(
                    Cause.EXCLUSIVE,
                    "SelectType is select/linear, which gives each job whole nodes, and " + busy,
                    "An administrator sets SelectType=select/cons_tres, at a time when no job runs.");
        }
        Optional<String> partition = ask.partitions().stream()
                .filter(name -> cluster.partition(name).get("OverSubscribe").equals("EXCLUSIVE"))
                .findFirst();
        if (partition.isPresent()) {
            return Verdict.of(
                    Cause.EXCLUSIVE,
                    "Partition " + partition.get()
                            + " has OverSubscribe=EXCLUSIVE, which gives each job whole nodes, and " + busy,
                    "An administrator takes OverSubscribe=EXCLUSIVE off the partition, with this command and in slurm.conf."
                            + later,
                    "scontrol update PartitionName=" + partition.get() + " OverSubscribe=NO");
        }
        return offer.running().stream().anyMatch(other -> other.ask().exclusive())
                ? Verdict.of(
                        Cause.EXCLUSIVE,
                        node() + " is taken whole by " + named(offer.running()) + room + ".",
                        "Wait. " + holders())
                : Verdict.of(
                        Cause.EXCLUSIVE,
                        "It asks for a node to itself, and " + busy,
                        "Submit it without --exclusive. " + otherwiseWait());
    }

    private Verdict allGpus(Offer.Amount gpus) {
        if (gpus.asked() < gpus.total()) {
            return Verdict.of(
                    Cause.ALL_GPUS,
                    "All " + gpus.total() + " GPUs of " + node() + " are held by " + named(holdingAllGpus()) + ".",
                    "Wait. " + holders());
        }
        long fewer = Math.max(1, gpus.free());
        String summary = "It asks for all " + gpus.total() + " GPUs of a node, and " + node() + " has " + gpus.free()
                + " free beside " + named(offer.running()) + ". The count in --gres=" + gpus.text(gpus.asked())
                + " is what each job takes, so such jobs run one at a time on a node.";
        String sizes = needsSizes() ? " and --mem=" + offer.node().memory() / gpus.total() : "";
        if (gpus.free() == 0) {
            return Verdict.of(
                    Cause.ALL_GPUS,
                    summary,
                    "For " + gpus.total() + " such jobs at once, submit each with --gres=" + gpus.text(1) + sizes
                            + ". If each needs all the GPUs, wait. " + holders());
        }
        return new Verdict(
                Cause.ALL_GPUS,
                summary,
                "Ask for no more than --gres=" + gpus.text(fewer) + sizes + ". " + otherwiseWait(),
                offer.shortages().size() == 1 ? lowering(List.of(gpus)) : List.of());
    }

    private Verdict allMemory(Offer.Amount memory) {
        long share = Math.max(1, memory.total() / Math.max(1, offer.node().cpus()));
        String rest = ask.gres().isEmpty() ? "" : " Its " + ask.gres().get(0).name() + " would fit.";
        String forAll = " For every job, an administrator can set DefMemPerCPU=" + share + " on the partition.";
        if (memory.free() == 0) {
            return Verdict.of(
                    Cause.ALL_MEMORY,
                    "All " + memory.total() + " MiB of RAM on " + node() + " are held by " + named(offer.running())
                            + ". A job with no --mem gets all of a node's RAM"
                            + (ask.memory().isEmpty() ? ", and this one has none." : ".") + rest,
                    "Submit each of these jobs with a size, such as --mem=" + share * ask.cpus() + "." + forAll + " "
                            + holders());
        }
        long size = Math.min(memory.free(), share * ask.cpus());
        return new Verdict(
                Cause.ALL_MEMORY,
                "With no --mem it asks for all " + memory.total() + " MiB of a node's RAM, and " + node() + " has "
                        + memory.free() + " MiB free." + rest,
                "Give it a size, such as --mem=" + size + "." + forAll,
                updating(List.of("MinMemoryNode=" + size)));
    }

    /** Slurm lets a user lower the memory and the GRES of a pending job. */
    private List<String> lowering(List<Offer.Amount> lacking) {
        List<String> settings = new ArrayList<>();
        if (lacking.stream().anyMatch(amount -> amount.name().equals(Offer.CPUS))) {
            return List.of();
        }
        List<Offer.Amount> gres = offer.amounts().stream()
                .filter(amount -> !List.of(Offer.CPUS, Offer.MEMORY).contains(amount.name()))
                .toList();
        if (gres.stream().anyMatch(lacking::contains)) {
            if (!job.map(Job::asksByNode).orElse(false)) {
                return List.of();
            }
            settings.add("Gres="
                    + gres.stream()
                            .map(amount -> amount.text(Math.min(amount.asked(), amount.free())))
                            .collect(Collectors.joining(",")));
        }
        lacking.stream()
                .filter(amount -> amount.name().equals(Offer.MEMORY))
                .forEach(amount -> settings.add("MinMemoryNode=" + amount.free()));
        return updating(settings);
    }

    private List<String> updating(List<String> settings) {
        return job
                .map(pending -> ShellWords.join(
                        Stream.concat(Stream.of("scontrol", "update", "JobId=" + pending.handle()), settings.stream())
                                .toList()))
                .stream()
                .toList();
    }

    private boolean isShortOfMemory() {
        return offer.shortages().stream().anyMatch(amount -> amount.name().equals(Offer.MEMORY));
    }

    private boolean needsSizes() {
        return ask.memory().isEmpty() && cluster.hasParameter("MEMORY");
    }

    private List<Job> holdingAllGpus() {
        return offer.running().stream()
                .filter(other -> other.ask().count("gpu") >= offer.node().total("gpu"))
                .toList();
    }

    private List<Job> holdingAllMemory() {
        return offer.running().stream()
                .filter(other -> other.ask().memory().isEmpty())
                .toList();
    }

    private String otherwiseWait() {
        return "Otherwise wait. " + holders();
    }

    private String holders() {
        if (offer.running().isEmpty()) {
            return "Slurm does not show you the jobs on " + node() + ".";
        }
        return offer.running().stream()
                .filter(other -> other.end().isPresent())
                .min(Comparator.comparing(other -> other.end().orElseThrow()))
                .map(first -> "On " + node() + ", " + first.label() + " ends first, by "
                        + first.end().orElseThrow().replace('T', ' ') + ".")
                .orElse("No job on " + node() + " has a time limit.");
    }

    private String node() {
        return offer.node().name();
    }

    private static String named(List<Job> jobs) {
        return jobs.isEmpty()
                ? "jobs that Slurm does not show you"
                : jobs.stream().limit(JOBS_NAMED).map(Job::label).collect(Collectors.joining(", "))
                        + (jobs.size() > JOBS_NAMED ? " and " + (jobs.size() - JOBS_NAMED) + " more" : "");
    }

    private static String list(List<Offer.Amount> amounts, ToLongFunction<Offer.Amount> count) {
        return amounts.stream()
                .map(amount -> amount.text(Math.max(0, count.applyAsLong(amount))))
                .collect(Collectors.joining(" and "));
    }
}
