package org.woolyprovision.slurm.why;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.slurm.hostlist.Hostlist;

/**
 * Why a job waits, or what would become of a script.
 *
 * @param offers the nodes of its partitions; none where they have no part in the answer
 * @param remarks what else may stand in the way
 */
public record Explanation(Ask ask, Verdict verdict, List<Offer> offers, List<String> remarks) {

    public static Explanation of(Job job, Snapshot cluster) {
        Ask ask = job.ask();
        if (!job.isPending()) {
            String where = job.nodes().isEmpty() ? "" : " on " + Hostlist.compress(job.nodes());
            return new Explanation(
                    ask,
                    Verdict.of(Cause.NOT_PENDING, "It is not pending: it is " + job.state() + where + ".", ""),
                    List.of(),
                    List.of());
        }
        Optional<Verdict> stated = StatedReasons.of(job, cluster);
        if (stated.isPresent()) {
            return new Explanation(ask, stated.get(), List.of(), List.of());
        }
        List<Offer> offers = Offer.all(ask, cluster);
        long ahead = rivals(ask, cluster)
                .filter(other -> !other.id().equals(job.id()) && isAhead(other, job))
                .count();
        Optional<Verdict> obstacle = Obstacle.find(ask, offers, cluster, Optional.of(job));
        return new Explanation(
                ask,
                obstacle.or(() -> ofAnotherPart(job, cluster)).orElseGet(() -> despiteRoom(job, offers, ahead)),
                offers,
                obstacle.isPresent() && ahead > 0 && givesWay(job, ahead)
                        ? List.of(waiting(ahead) + " before it, and may take the room first.")
                        : List.of());
    }

    /** {@code refusal} is what {@code sbatch --test-only} has against it. */
    public static Explanation of(BatchScript script, Optional<String> refusal, Snapshot cluster) {
        Ask ask = new ScriptAsk(script, cluster).ask();
        List<Offer> offers = Offer.all(ask, cluster);
        Optional<Verdict> stated = StatedReasons.of(script, ask, cluster);
        Optional<Verdict> obstacle = Obstacle.find(ask, offers, cluster, Optional.empty());
        if (refusal.isPresent()) {
            return new Explanation(
                    ask, Refusal.explain(refusal.get(), ask, stated, obstacle, cluster), offers, script.remarks());
        }
        List<String> remarks = new ArrayList<>(script.remarks());
        long pending = rivals(ask, cluster).count();
        if (pending > 0) {
            remarks.add(waiting(pending) + " in its partition, and may start first.");
        }
        if (ask.memory().isEmpty() && cluster.hasParameter("MEMORY") && !ask.exclusive()) {
            remarks.add("With no --mem it takes all of a node's RAM, so no other job runs beside it.");
        }
        offers.stream()
                .findFirst()
                .flatMap(offer -> offer.amounts().stream()
                        .filter(amount -> amount.isGpu() && amount.total() > 1 && amount.asked() == amount.total())
                        .findFirst())
                .filter(gpus -> obstacle.isEmpty())
                .ifPresent(gpus -> remarks.add(
                        "It takes all " + gpus.total() + " GPUs of a node, so copies of it run one at a time there."));
        // Slurm may spread a job unevenly, so its word that the job could run counts for more than our sums.
        Verdict verdict = stated.or(() -> obstacle.map(found -> found.cause() == Cause.NEVER_FITS
                        ? Verdict.of(
                                Cause.UNKNOWN,
                                "Slurm would take it, but it cannot be told when it starts. " + found.summary(),
                                found.change())
                        : found))
                .orElseGet(() -> Verdict.of(Cause.FITS, "It has room now on " + fitting(offers) + ".", ""));
        return new Explanation(ask, verdict, offers, remarks);
    }

    /** The parts of a heterogeneous job, such as 8+0 and 8+1, start together. */
    private static Optional<Verdict> ofAnotherPart(Job job, Snapshot cluster) {
        return cluster.jobs().stream()
                .filter(part -> part.isPending() && part.id().startsWith(number(job) + "+"))
                .flatMap(part -> Obstacle.find(part.ask(), Offer.all(part.ask(), cluster), cluster, Optional.of(part))
                        .map(found -> new Verdict(
                                found.cause(),
                                "This part has room, but must start together with part " + part.id() + ". "
                                        + found.summary(),
                                found.change(),
                                found.commands()))
                        .stream())
                .findFirst();
    }

    private static Verdict despiteRoom(Job job, List<Offer> offers, long ahead) {
        String room = "It has room on " + fitting(offers);
        if (givesWay(job, ahead)) {
            return Verdict.of(
                    Cause.PRIORITY,
                    room + ", but Slurm keeps that for jobs of higher priority."
                            + (ahead > 0 ? " " + waiting(ahead) + " before it." : ""),
                    "Wait. With a shorter --time it may be started in a gap before them.");
        }
        if (job.reason().equals("BadConstraints")) {
            return Verdict.of(
                    Cause.HELD,
                    room + ", but Slurm holds it, since at some time no node could run it.",
                    "Release it.",
                    "scontrol release " + job.handle());
        }
        return Verdict.of(
                Cause.UNKNOWN,
                job.reason().equals("None")
                        ? room + ", and the scheduler has not looked at it yet."
                        : "It cannot be told why. " + room + " by these sums, and Slurm says " + job.reason()
                                + ". Sockets, cores bound to GPUs, memory set aside for the system and limits of the partition are not in the sums.",
                "Ask again in a minute; Slurm's reason may be out of date.");
    }

    /**
     * A job that names its nodes goes back and forth between "Priority" and the last of these. Slurm 22.05 lists a node
     * that it keeps for another job as unavailable.
     */
    private static boolean givesWay(Job job, long ahead) {
        return job.reason().equals("Priority")
                || job.reason().contains("higher priority")
                || (ahead > 0 && job.reason().matches("ReqNodeNotAvail, (May be reserved|UnavailableNodes).*"));
    }

    private static Stream<Job> rivals(Ask ask, Snapshot cluster) {
        return cluster.jobs().stream()
                .filter(other -> other.isPending()
                        && StatedReasons.of(other, cluster).isEmpty()
                        && !Collections.disjoint(other.ask().partitions(), ask.partitions()));
    }

    /** Of equals, Slurm takes the older first. */
    private static boolean isAhead(Job other, Job job) {
        return other.priority() != job.priority() ? other.priority() > job.priority() : number(other) < number(job);
    }

    private static long number(Job job) {
        return Pairs.number(job.id().replaceFirst("\\D.*", "")).orElse(0L);
    }

    private static String waiting(long jobs) {
        return jobs == 1 ? "1 job waits" : jobs + " jobs wait";
    }

    private static String fitting(List<Offer> offers) {
        return Offer.names(offers.stream().filter(Offer::fits));
    }
}
