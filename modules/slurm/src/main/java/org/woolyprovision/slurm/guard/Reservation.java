package org.woolyprovision.slurm.guard;

import java.time.Duration;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.hostlist.Hostlist;

/**
 * The reasons for which we keep jobs off a node. Unlike a drain, a reservation leaves an admin's reason alone, lets a
 * test job in, and ends by itself if we crash.
 *
 * <p>Slurm 22.05 cannot add a node to a reservation other than by restating them all, which two runs at once would get
 * wrong. So each addition is a reservation of its own, such as {@code wooly-work-2}.
 */
public enum Reservation {
    /** A run is changing the node. */
    WORK,
    /** The node waits for a later run: its jobs have to end. */
    WAIT,
    /** The node's change has failed, and it could not be put back in working order. */
    FAILED,
    /** The node was down when the others got something that its jobs would need. */
    BEHIND;

    private static final Pattern LISTED = Pattern.compile("wooly-(work|wait|failed|behind)-\\d+ \\d+ (\\S+)");

    /** What Slurm's names for it start with. */
    public String prefix() {
        return "wooly-" + name().toLowerCase(Locale.ROOT);
    }

    /** The nodes in each, with no key missing. One call to the controller. */
    public static Fact<Map<Reservation, Set<String>>> all(SlurmHost slurm) {
        return new Query(slurm);
    }

    /** Nodes that it has already stay for at least as long. */
    public Command adding(SlurmHost slurm, Collection<String> nodes, Duration time) {
        return script(slurm, "add", prefix(), Hostlist.compress(nodes), Long.toString(Math.max(1, time.toMinutes())));
    }

    /** Nodes that it does not have are no fault. */
    public Command removing(SlurmHost slurm, Collection<String> nodes) {
        return script(slurm, "remove", prefix(), Hostlist.compress(nodes));
    }

    private static Command script(SlurmHost slurm, String... arguments) {
        String[] words = Stream.concat(Stream.of(slurm.program("scontrol")), Stream.of(arguments))
                .toArray(String[]::new);
        return slurm.configured(Command.script(Reservation.class, "reserve.sh", words));
    }

    private record Query(SlurmHost slurm) implements Fact<Map<Reservation, Set<String>>> {
        @Override
        public Command command() {
            return script(slurm, "list");
        }

        @Override
        public Map<Reservation, Set<String>> parse(CommandResult result) {
            if (!result.succeeded()) {
                throw new TaskFailure("Slurm does not list its reservations: " + result.explanation()
                        + "\nCheck that \"scontrol show reservation\" works on this host.");
            }
            Map<Reservation, Set<String>> nodes = new EnumMap<>(Reservation.class);
            Stream.of(values()).forEach(each -> nodes.put(each, new TreeSet<>()));
            result.stdout()
                    .lines()
                    .map(LISTED::matcher)
                    .filter(Matcher::matches)
                    .forEach(line -> Objects.requireNonNull(
                                    nodes.get(valueOf(line.group(1).toUpperCase(Locale.ROOT))))
                            .addAll(Hostlist.expand(line.group(2))));
            return nodes;
        }

        @Override
        public boolean live() {
            return true;
        }
    }
}
