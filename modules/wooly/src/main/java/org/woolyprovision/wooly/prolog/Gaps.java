package org.woolyprovision.wooly.prolog;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** What is to be done about each node that a run does not give the prolog. One without it fails every job. */
final class Gaps {
    private enum Kind {
        /** It has the file, or gets it now. */
        HAS,
        VOUCHED,
        /** Holding it costs nothing. */
        DOWN,
        /** Up, but it did not answer us or failed. Holding it takes a working node out of service. */
        LOST,
        HELD,
        OUTSIDE,
        OFF,
        UNREAD
    }

    private final Coverage coverage;
    private final Roster roster;
    private final boolean named;
    private final Set<String> covered;
    private final Set<String> lacking;
    private final Set<String> listed;
    private final Set<String> lost;
    private final Map<Kind, Set<String>> byKind = new EnumMap<>(Kind.class);
    private final Set<String> held;

    /**
     * @param known the nodes that got it in earlier runs
     * @param held the nodes that earlier runs have held
     * @param named whether the running controller names the prolog already
     */
    Gaps(Coverage coverage, Roster roster, Set<String> known, Set<String> held, boolean named) {
        this.coverage = coverage;
        this.roster = roster;
        this.named = named;
        this.held = held;
        covered = Set.copyOf(coverage.covered());
        lacking = Set.copyOf(coverage.lacking());
        listed = Set.copyOf(roster.nodeOf().values());
        lost = coverage.lost().stream()
                .flatMap(host -> Stream.ofNullable(roster.nodeOf().get(host)))
                .collect(Collectors.toSet());
        roster.availabilities()
                .forEach((node, availability) ->
                        of(kind(node, availability, known)).add(node));
    }

    private Kind kind(String node, Availability availability, Set<String> known) {
        boolean isOff = availability == Availability.OFF || availability == Availability.GONE;
        if (covered.contains(node)
                || (known.contains(node) && !lacking.contains(node) && availability != Availability.GONE)) {
            return Kind.HAS;
        }
        // An admin who vouches for other nodes still expects this playbook to serve those of the inventory.
        boolean isOurs =
                !isOff && (lost.contains(node) || (listed.contains(node) && availability == Availability.DOWN));
        if (!lacking.contains(node) && (coverage.shared() || (coverage.allowGaps() && !isOurs))) {
            return Kind.VOUCHED;
        }
        if (held.contains(node)) {
            return Kind.HELD;
        }
        return switch (availability) {
            case IDLE, BUSY -> lost.contains(node) ? Kind.LOST : Kind.OUTSIDE;
            case DOWN -> Kind.DOWN;
            case OFF, GONE -> Kind.OFF;
            case UNREAD -> Kind.UNREAD;
        };
    }

    Set<String> having() {
        return of(Kind.HAS);
    }

    Set<String> toHold() {
        return union(of(Kind.DOWN), of(Kind.LOST));
    }

    /** Held nodes that the admin now vouches for, and that no run will come to. */
    Set<String> excused() {
        return of(Kind.VOUCHED).stream()
                .filter(node -> held.contains(node) && !listed.contains(node))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Why the run must stop, with the ways out. */
    Optional<String> obstacle() {
        List<String> lines = new ArrayList<>();
        say(lines, of(Kind.OUTSIDE), "up, but outside the inventory, -l or the tags." + nameless());
        say(lines, of(Kind.OFF), "powered off or FUTURE, and Slurm may start it for any job.");
        say(lines, of(Kind.UNREAD), "in slurm.conf, but unknown to the controller, which so cannot hold it.");
        if (of(Kind.LOST).size() > mostHeld()) {
            say(
                    lines,
                    of(Kind.LOST),
                    "up, but unreachable or failed. To hold more than " + mostHeld()
                            + " of the working nodes, raise wooly_prolog_max_held_percent.");
        }
        if (!named && coverage.shared()) {
            say(lines, new TreeSet<>(lacking), "without the file, so the path is not shared by all.");
        }
        if (!named && !coverage.ownCopies()) {
            say(
                    lines,
                    union(of(Kind.LOST), of(Kind.HELD)).stream()
                            .filter(node -> roster.availabilities().get(node) == Availability.BUSY)
                            .toList(),
                    "out of this run's reach, with running jobs. It would take up the controller's slurm.conf, and their next steps would fail.");
        }
        if (lines.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of((coverage.prolog().text().matches(".*/woolyai-(prolog|epilog)\\.sh")
                        ? "Prolog and Epilog count"
                        : "TaskProlog counts")
                + " for every node, and a node without the file fails every job. This run cannot put "
                + coverage.prolog() + " on:\n" + String.join("", lines) + """
                Take one of these ways out:
                  - List the nodes in wooly_nodes or slurm_compute, make them reachable, and run without -l.
                  - Put wooly_prolog_path on a file system that all nodes share, and set wooly_prolog_shared to true.
                  - Give Wooly jobs their variables in another way: set wooly_injection to module, spank or none, without wooly_job_check and wooly_job_log.
                  - If the nodes get the file without us, as from their image, set wooly_prolog_allow_gaps to true.""");
    }

    List<String> warnings() {
        List<String> lines = new ArrayList<>();
        Set<String> unchecked = new TreeSet<>(having());
        unchecked.removeIf(node -> covered.contains(node) || lost.contains(node));
        unchecked.removeIf(node ->
                !roster.availabilities().getOrDefault(node, Availability.DOWN).isUp());
        if (!unchecked.isEmpty() && !coverage.allowGaps()) {
            lines.add(
                    Hostlist.compress(unchecked)
                            + ": not part of this run, so neither the task prolog nor a copy of slurm.conf was checked there. Apply to them too.");
        }
        Set<String> fleeting = new TreeSet<>(having());
        fleeting.retainAll(roster.comeAnew());
        if (!fleeting.isEmpty() && !coverage.allowGaps() && !coverage.shared()) {
            lines.add(
                    Hostlist.compress(fleeting)
                            + ": a cloud or dynamic node loses the task prolog with its disk, and then fails every job. Put the file into its image, or use a shared path.");
        }
        return lines;
    }

    // A small cluster may hold one node, whatever its share.
    private int mostHeld() {
        int percent = coverage.maxHeldPercent();
        return percent == 0 ? 0 : Math.max(1, roster.availabilities().size() * percent / 100);
    }

    private String nameless() {
        List<String> hosts = coverage.lost().stream()
                .filter(host -> !roster.nodeOf().containsKey(host))
                .toList();
        return hosts.isEmpty()
                ? ""
                : " If it is " + String.join(" or ", hosts)
                        + ", which could not be asked, set that host's ansible_host to the node's NodeAddr or NodeHostname.";
    }

    private Set<String> of(Kind kind) {
        return byKind.computeIfAbsent(kind, key -> new TreeSet<>());
    }

    private static void say(List<String> lines, Collection<String> nodes, String why) {
        if (!nodes.isEmpty()) {
            lines.add("  " + Hostlist.compress(nodes) + ": " + why + "\n");
        }
    }

    private static Set<String> union(Set<String> some, Set<String> others) {
        return Stream.concat(some.stream(), others.stream()).collect(Collectors.toCollection(TreeSet::new));
    }
}
