package org.woolyprovision.slurm.why;

import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What keeps a request off the nodes, by our own sums: their sizes, states, load and reservations. */
final class Obstacle {
    private Obstacle() {}

    static Optional<Verdict> find(Ask ask, List<Offer> offers, Snapshot cluster, Optional<Job> job) {
        if (offers.isEmpty()) {
            return Optional.of(Verdict.of(
                    Cause.UNKNOWN,
                    "It cannot be told, since Slurm shows you no node of " + String.join(" or ", ask.partitions())
                            + ".",
                    ""));
        }
        if (offers.stream().filter(Offer::isCapable).count() < ask.nodes()) {
            return Optional.of(neverFits(ask, offers));
        }
        // It needs each node that it names, however many others have room.
        Offer last = offers.stream()
                .filter(offer -> ask.required().size() < ask.nodes()
                        && ask.required().contains(offer.node().name())
                        && !offer.fits())
                .findFirst()
                .orElse(offers.get((int) ask.nodes() - 1));
        if (!last.closure().isEmpty()) {
            return Optional.of(closed(offers));
        }
        return last.fits()
                ? comingReservation(ask, offers, cluster)
                : Optional.of(new Shortage(ask, last, cluster, job).explain());
    }

    private static Verdict neverFits(Ask ask, List<Offer> offers) {
        String place = String.join(" or ", ask.partitions());
        long capable = offers.stream().filter(Offer::isCapable).count();
        List<Offer> allowed =
                offers.stream().filter(offer -> offer.bar().isEmpty()).toList();
        if (capable > 0) {
            return Verdict.of(
                    Cause.NEVER_FITS,
                    "It needs " + ask.nodes() + " nodes, and only " + capable + " of " + place + " could hold it.",
                    "Ask for --nodes=" + capable + ".");
        }
        if (allowed.isEmpty()) {
            return Verdict.of(
                    Cause.NEVER_FITS,
                    "No node of " + place + " may run it; "
                            + offers.get(0).node().name() + ": " + offers.get(0).bar() + ".",
                    "Change that, or use another partition.");
        }
        Offer nearest = allowed.stream()
                .min(Comparator.comparingDouble(offer -> offer.beyondReach().stream()
                        .mapToDouble(amount -> 2 - (double) amount.total() / amount.asked())
                        .sum()))
                .orElseThrow();
        Offer.Amount amount = nearest.beyondReach().get(0);
        String limit = amount.name().matches("(shard|mps)(:.*)?") ? " on one GPU" : "";
        return amount.total() == 0
                ? Verdict.of(
                        Cause.NEVER_FITS,
                        "No node of " + place + " that may run it has any " + amount.name() + ".",
                        "Use a partition that has; \"sinfo -o '%P %G'\" lists them.")
                : Verdict.of(
                        Cause.NEVER_FITS,
                        "It asks for " + amount.text(amount.asked()) + ", and "
                                + nearest.node().name() + ", the node that comes nearest, has "
                                + amount.text(amount.total()) + limit + ".",
                        "Ask for no more than " + amount.text(amount.total()) + ".");
    }

    private static Verdict closed(List<Offer> offers) {
        List<Offer> closed = offers.stream()
                .filter(offer -> offer.isCapable() && !offer.closure().isEmpty())
                .toList();
        Offer first = closed.stream()
                .filter(offer -> offer.node().takesJobs())
                .findFirst()
                .orElse(closed.get(0));
        String summary = "It needs a node of " + Offer.names(closed.stream()) + ", and "
                + first.node().name() + " is " + first.closure() + ".";
        return first.node().takesJobs()
                ? Verdict.of(
                        Cause.RESERVATION,
                        summary,
                        "Wait for the reservation's end, or submit it with --reservation if you may use it.")
                : Verdict.of(
                        Cause.NODES_DOWN,
                        summary,
                        "An administrator returns the node to service; \"wooly-provision doctor\" looks for the cause.");
    }

    private static Optional<Verdict> comingReservation(Ask ask, List<Offer> offers, Snapshot cluster) {
        Optional<LocalDateTime> now = time(cluster.config().get("Now"));
        Set<String> left = offers.stream()
                .filter(Offer::fits)
                .map(offer -> offer.node().name())
                .collect(Collectors.toCollection(HashSet::new));
        for (Pairs reservation : cluster.reservations().stream()
                .sorted(Comparator.comparing(held -> held.get("StartTime")))
                .toList()) {
            long until = now.flatMap(from -> time(reservation.get("StartTime"))
                            .map(start -> Duration.between(from, start).toMinutes()))
                    .orElse(0L);
            if (reservation.get("State").equals("INACTIVE")
                    && until > 1
                    && until < ask.minutes().orElse(Long.MAX_VALUE)
                    && !reservation.get("ReservationName").equals(ask.reservation())
                    && left.removeAll(reservation.nodes())
                    && left.size() < ask.nodes()) {
                return Optional.of(Verdict.of(
                        Cause.RESERVATION,
                        "It has room, but could still be running when reservation " + reservation.get("ReservationName")
                                + " begins at " + reservation.get("StartTime").replace('T', ' ') + ".",
                        "Give it --time=" + (until - 1) + " or less, in minutes."));
            }
        }
        return Optional.empty();
    }

    private static Optional<LocalDateTime> time(String text) {
        return Optional.of(text)
                .filter(known -> known.matches("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d"))
                .map(LocalDateTime::parse);
    }
}
