package org.woolyprovision.slurm.guard;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.hostlist.Hostlist;

/**
 * A job that has nodes now.
 *
 * @param end when its time limit runs out; empty if it has none
 * @param asksFor the GRES names in its request
 */
record RunningJob(
        String id, String user, Optional<Instant> end, Set<String> nodes, boolean exclusive, Set<String> asksFor) {
    /** No field that a user can fill with free text. */
    private static final String FIELDS =
            "JobArrayID:0|,UserName:0|,EndTime:0|,TimeLimit:0|,NodeList:0|,OverSubscribe:0|,tres-per-node:0|,tres-per-job:0|,tres-per-task:0|,tres-per-socket:0";

    /** Before 23.11 it is {@code gres:gpu:2}, and from then on {@code gres/gpu:2} or {@code gres/gpu=2}. */
    private static final Pattern GRES = Pattern.compile("gres[:/]([^:=,|]+)");

    static Fact<List<RunningJob>> on(SlurmHost slurm, Collection<String> nodes) {
        return new Query(slurm, "RUNNING,SUSPENDED,STOPPED,CONFIGURING", Hostlist.compress(nodes));
    }

    /** Those that have been told to end, and whose processes may still be saving their work. */
    static Fact<List<RunningJob>> endingOn(SlurmHost slurm, Collection<String> nodes) {
        return new Query(slurm, "COMPLETING", Hostlist.compress(nodes));
    }

    static List<RunningJob> parse(String output) {
        return output.lines()
                .map(line -> line.split("\\|", 7))
                .filter(fields -> fields.length == 7)
                .map(fields -> new RunningJob(
                        fields[0],
                        fields[1],
                        // A job with no limit is shown to end in a year.
                        Optional.of(fields[2])
                                .filter(end -> end.matches("\\d{1,12}") && !fields[3].matches("UNLIMITED|365-.*"))
                                .map(end -> Instant.ofEpochSecond(Long.parseLong(end))),
                        fields[4].isEmpty() ? Set.of() : Set.copyOf(Hostlist.expand(fields[4])),
                        fields[5].equals("NO"),
                        GRES.matcher(fields[6])
                                .results()
                                .map(name -> name.group(1))
                                .collect(Collectors.toSet())))
                .toList();
    }

    /** An exclusive job gets all of a node's GRES without asking. */
    boolean holds(String gres) {
        return exclusive || asksFor.contains(gres);
    }

    private record Query(SlurmHost slurm, String states, String nodes) implements Fact<List<RunningJob>> {
        @Override
        public Command command() {
            return slurm.command(
                            "squeue",
                            "--all",
                            "--noheader",
                            "--states=" + states,
                            "--nodelist=" + nodes,
                            "--Format=" + FIELDS)
                    .withEnvironment(Map.of("SLURM_TIME_FORMAT", "%s"));
        }

        @Override
        public List<RunningJob> parse(CommandResult result) {
            if (!result.succeeded()) {
                throw new TaskFailure("Slurm does not list its jobs: " + result.explanation()
                        + "\nCheck that \"squeue\" works on this host.");
            }
            return RunningJob.parse(result.stdout());
        }

        @Override
        public boolean live() {
            return true;
        }
    }
}
