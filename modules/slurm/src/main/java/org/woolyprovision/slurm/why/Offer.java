package org.woolyprovision.slurm.why;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.jobs.Constraint;

/**
 * One node beside a request.
 *
 * @param bar why it cannot be the job's node even when it is empty, other than for its size; empty if it can
 * @param closure why it takes no such job now; empty if it does
 * @param wholeNode whether the job would need the node to itself
 */
public record Offer(
        NodeLoad node, List<Amount> amounts, List<Job> running, String bar, String closure, boolean wholeNode) {
    static final String CPUS = "CPUs";
    static final String MEMORY = "RAM";

    /** @param name {@code CPUs}, {@code RAM} in MiB, or a GRES with its type */
    public record Amount(String name, long asked, long free, long total) {
        public boolean isShort() {
            return asked > free;
        }

        String text(long count) {
            return switch (name) {
                case CPUS -> count + (count == 1 ? " CPU" : " CPUs");
                case MEMORY -> count + " MiB of RAM";
                default -> name + ":" + count;
            };
        }

        boolean isGpu() {
            return name.equals("gpu") || name.startsWith("gpu:");
        }
    }

    /** One for each node of the job's partitions, the nearest to fitting first. */
    static List<Offer> all(Ask ask, Snapshot cluster) {
        Map<String, List<Job>> running = cluster.running();
        Map<String, String> reserved = new HashMap<>();
        cluster.reservations().stream()
                .filter(held -> held.get("State").equals("ACTIVE")
                        || held.get("ReservationName").equals(ask.reservation()))
                .forEach(held -> held.nodes()
                        .forEach(node -> reserved.merge(
                                node,
                                held.get("ReservationName"),
                                (one, other) -> other.equals(ask.reservation()) ? other : one)));
        return ask.partitions().stream()
                .flatMap(name -> cluster.partition(name).nodes().stream())
                .distinct()
                .flatMap(name -> Stream.ofNullable(cluster.nodes().get(name)))
                .map(node -> of(
                        ask,
                        cluster,
                        node,
                        running.getOrDefault(node.name(), List.of()),
                        reserved.getOrDefault(node.name(), "")))
                .sorted(Comparator.comparing((Offer offer) -> !offer.isCapable())
                        .thenComparing(offer -> !offer.bar.isEmpty())
                        .thenComparing(offer -> !offer.closure.isEmpty())
                        .thenComparing(offer -> !offer.fits())
                        .thenComparingLong(offer -> offer.shortages().stream()
                                .filter(amount -> amount.free() <= 0)
                                .count())
                        .thenComparingInt(offer -> offer.shortages().size())
                        .thenComparingDouble(offer -> offer.shortages().stream()
                                .mapToDouble(amount -> 1 - (double) amount.free() / amount.asked())
                                .sum()))
                .toList();
    }

    private static Offer of(Ask ask, Snapshot cluster, NodeLoad node, List<Job> running, String reservation) {
        List<Amount> amounts =
                new ArrayList<>(List.of(new Amount(CPUS, ask.cpus(), node.cpus() - node.cpusUsed(), node.cpus())));
        if (cluster.hasParameter("MEMORY")) {
            amounts.add(new Amount(
                    MEMORY, ask.memory().orElse(node.memory()), node.memory() - node.memoryUsed(), node.memory()));
        }
        boolean spread = cluster.hasParameter("MULTIPLE_SHARING_GRES_PJ");
        for (Gres gres : ask.gres()) {
            String name = gres.name() + (gres.type().isEmpty() ? "" : ":" + gres.type());
            amounts.add(new Amount(name, gres.count(), node.free(gres, spread, running), node.most(gres, spread)));
        }
        String closure = !node.takesJobs()
                ? node.stateText() + (node.reason().isEmpty() ? "" : ": " + node.reason())
                : reservation.equals(ask.reservation()) || reservation.isEmpty() ? "" : "in reservation " + reservation;
        return new Offer(
                node, amounts, running, bar(ask, node, reservation), closure, ask.exclusive() || cluster.isLinear());
    }

    private static String bar(Ask ask, NodeLoad node, String reservation) {
        if (ask.excluded().contains(node.name())) {
            return "left out by --exclude";
        }
        if (ask.required().size() >= ask.nodes() && !ask.required().contains(node.name())) {
            return "not in --nodelist";
        }
        if (!ask.reservation().isEmpty() && !ask.reservation().equals(reservation)) {
            return "not in reservation " + ask.reservation();
        }
        return Constraint.admits(ask.constraint(), node.features()) ? "" : "lacks the features " + ask.constraint();
    }

    /** In a few words, for a table. */
    public String verdict() {
        if (!bar.isEmpty()) {
            return bar;
        }
        if (!isCapable()) {
            return "too small: " + names(beyondReach());
        }
        if (!closure.isEmpty()) {
            return closure;
        }
        return fits() ? "fits" : isTaken() ? "runs another job" : "short of " + names(shortages());
    }

    boolean isCapable() {
        return bar.isEmpty() && beyondReach().isEmpty();
    }

    boolean isOpen() {
        return isCapable() && closure.isEmpty();
    }

    static String names(Stream<Offer> offers) {
        return Hostlist.compress(offers.map(offer -> offer.node().name()).toList());
    }

    boolean fits() {
        return isOpen() && !isTaken() && shortages().isEmpty();
    }

    /** Whether this job or one that runs there tolerates no other. */
    boolean isTaken() {
        return node.cpusUsed() > 0
                && (wholeNode || running.stream().anyMatch(job -> job.ask().exclusive()));
    }

    List<Amount> shortages() {
        return amounts.stream().filter(Amount::isShort).toList();
    }

    List<Amount> beyondReach() {
        return amounts.stream()
                .filter(amount -> amount.asked() > amount.total())
                .toList();
    }

    private static String names(List<Amount> amounts) {
        return amounts.stream().map(Amount::name).collect(Collectors.joining(", "));
    }
}
