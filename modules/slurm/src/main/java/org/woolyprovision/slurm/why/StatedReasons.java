package org.woolyprovision.slurm.why;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The reasons that Slurm gives for a job which have nothing to do with free resources. */
final class StatedReasons {
    private StatedReasons() {}

    static Optional<Verdict> of(Job job, Snapshot cluster) {
        String reason = job.reason();
        String update = "scontrol update JobId=" + job.handle();
        String partition = job.ask().partitions().stream().findFirst().orElse("");
        Pairs limits = cluster.partition(partition);
        return Optional.ofNullable(
                switch (reason) {
                    case "Dependency" ->
                        Verdict.of(
                                Cause.DEPENDENCY,
                                "It waits for a dependency: " + job.dependency() + ".",
                                "Wait for that, or take the dependency away.",
                                update + " Dependency=");
                    case "DependencyNeverSatisfied" ->
                        Verdict.of(
                                Cause.DEPENDENCY,
                                "Its dependency can no longer be met: " + job.dependency() + ".",
                                "Cancel it, or take the dependency away.",
                                update + " Dependency=");
                    case "JobHeldUser" ->
                        Verdict.of(
                                Cause.HELD,
                                "Its owner has put it on hold.",
                                "Release it.",
                                "scontrol release " + job.handle());
                    case "JobHeldAdmin" ->
                        Verdict.of(
                                Cause.HELD,
                                "An administrator has put it on hold.",
                                "Ask one to release it.",
                                "scontrol release " + job.handle());
                    case "BeginTime" ->
                        Verdict.of(
                                Cause.BEGIN_TIME,
                                "Its earliest start, from --begin or a requeue, is still to come.",
                                "Wait, or let it start now.",
                                update + " StartTime=now");
                    case "Reservation" ->
                        Verdict.of(
                                Cause.RESERVATION,
                                "Its reservation " + job.ask().reservation() + " has not begun, or has no room.",
                                "Wait for it, or submit the job without --reservation.");
                    case "ReservationDeleted" ->
                        Verdict.of(
                                Cause.RESERVATION,
                                "Its reservation is gone.",
                                "Submit it again without --reservation.");
                    case "PartitionDown", "PartitionInactive" -> closed(partition, limits);
                    case "PartitionTimeLimit" ->
                        Verdict.of(
                                Cause.LIMIT,
                                "Its time limit is longer than the " + limits.get("MaxTime") + " that partition "
                                        + partition + " allows.",
                                "Shorten it.",
                                update + " TimeLimit=" + limits.get("MaxTime"));
                    case "PartitionNodeLimit" ->
                        Verdict.of(
                                Cause.LIMIT,
                                "Its " + job.ask().nodes() + " nodes are outside the limits of partition " + partition
                                        + " (MinNodes=" + limits.get("MinNodes") + ", MaxNodes="
                                        + limits.get("MaxNodes") + ", " + limits.get("TotalNodes") + " in all).",
                                "Submit it with another number of nodes, or to another partition.");
                    case "JobArrayTaskLimit" ->
                        Verdict.of(
                                Cause.LIMIT,
                                "As many of its array's tasks run as the % in --array allows.",
                                "Wait, or lift that limit.",
                                update + " ArrayTaskThrottle=0");
                    case "Licenses" ->
                        Verdict.of(
                                Cause.LIMIT,
                                "The licences that it asks for are in use.",
                                "Wait; \"scontrol show licenses\" shows them.");
                    default -> byPattern(job);
                });
    }

    /** What would hold up a script that Slurm takes. */
    static Optional<Verdict> of(BatchScript script, Ask ask, Snapshot cluster) {
        String partition = ask.partitions().stream().findFirst().orElse("");
        Pairs limits = cluster.partition(partition);
        Optional<Long> longest = Ask.minutes(limits.get("MaxTime"));
        if (script.option("hold").isPresent()) {
            return Optional.of(Verdict.of(Cause.HELD, "It would be held until it is released.", "Take --hold out."));
        }
        if (ask.partitions().size() == 1 && longest.isPresent() && ask.minutes().orElse(0L) > longest.get()) {
            return Optional.of(Verdict.of(
                    Cause.LIMIT,
                    "Its time limit is longer than partition " + partition + " allows.",
                    "Give --time=" + limits.get("MaxTime") + " or less."));
        }
        if (ask.partitions().size() == 1 && limits.get("State").equals("DOWN")) {
            return Optional.of(closed(partition, limits));
        }
        return script.option("dependency")
                .map(other -> Verdict.of(
                        Cause.DEPENDENCY,
                        "It would wait for its dependency " + other + ".",
                        "Take --dependency out to start it sooner."))
                .or(() -> script.option("begin")
                        .filter(time -> !time.equals("now"))
                        .map(time -> Verdict.of(
                                Cause.BEGIN_TIME,
                                "It would not start before " + time + ".",
                                "Take --begin out to start it sooner.")));
    }

    private static Verdict closed(String partition, Pairs settings) {
        return Verdict.of(
                Cause.PARTITION,
                "Partition " + partition + " is " + settings.get("State") + ", and starts no job.",
                "Use another partition, or ask an administrator when it opens.");
    }

    private static @Nullable Verdict byPattern(Job job) {
        String reason = job.reason();
        if (reason.matches("(QOS|Assoc|Max|Account|Invalid(Account|QOS)|Job's (QOS|account)).*")) {
            String owner = reason.contains("QOS") || reason.startsWith("Max")
                    ? "its QOS " + job.qos()
                    : "its account " + job.account();
            boolean ofThisJob = reason.matches(".*(PerJob|PerNode|Min[A-Z]|Invalid|[Nn]ot ?(Allowed|permitted)).*");
            return Verdict.of(
                    Cause.LIMIT,
                    "A limit of " + owner.strip() + " holds it back: " + reason + ".",
                    ofThisJob
                            ? "Submit it within that limit, or under another QOS or account; waiting does not help."
                            : "Wait until other jobs under that limit have ended, or ask an administrator to raise it.");
        }
        if (reason.matches("(?i).*(held|hold).*")) {
            return Verdict.of(
                    Cause.HELD,
                    "Slurm holds it after a failed start: " + reason + ".",
                    "Ask an administrator what slurmd logged, and then release it.",
                    "scontrol release " + job.handle());
        }
        return null;
    }
}
