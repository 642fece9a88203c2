package org.woolyprovision.slurm.reload;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.slurm.host.SlurmHost;

/**
 * Tells the drains that a reload causes from those that were there. The note of how the nodes were is kept on the
 * controller, since the run that finishes a reload need not be the one that began it.
 */
public record Drains(SlurmHost slurm) {
    private static final String MEMO = "/var/lib/wooly-provision/slurm-nodes-before-reload";

    /** {@code mended} count as in service if they are invalid now. */
    public Change note(Collection<String> mended) {
        return new Change.RunCommand(
                "note which nodes are drained, and why", script(List.of("note"), mended), Change.Effect.NONE);
    }

    Change settle(Collection<String> nodes, Duration limit) {
        return new Change.RunCommand(
                "wait for the nodes to register, and resume any that the reload drained",
                script(List.of("settle", Long.toString(limit.toSeconds())), nodes)
                        .within(limit.multipliedBy(2).plusMinutes(4)),
                Change.Effect.DECLARED);
    }

    /** The nodes that {@link #settle} reports as {@code resumed}, {@code restored} or {@code skipped}. */
    static List<String> named(String what, CommandResult result) {
        return result.stdout()
                .lines()
                .filter(line -> line.startsWith(what + " "))
                .map(line -> line.substring(what.length() + 1))
                .toList();
    }

    private Command script(List<String> action, Collection<String> nodes) {
        String[] words = Stream.of(List.of(slurm.program("scontrol"), slurm.program("sinfo"), MEMO), action, nodes)
                .flatMap(Collection::stream)
                .toArray(String[]::new);
        return slurm.configured(Command.script(Drains.class, "drains.sh", words));
    }
}
