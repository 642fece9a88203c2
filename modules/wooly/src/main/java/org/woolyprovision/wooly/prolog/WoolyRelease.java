package org.woolyprovision.wooly.prolog;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Note;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.cluster.LiveCluster;
import org.woolyprovision.slurm.cluster.LiveNode;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.hostlist.Hostlist;

@Named("wooly_release")
@Doc(
        "On the controller: releases the held nodes that have been caught up, and leaves the run incomplete while any other is held.")
public final class WoolyRelease implements TaskModule<WoolyRelease.Args> {
    public record Args(
            @Doc("Slurm's names of the nodes that may go; if not given, all may.")
            Optional<List<String>> nodes,

            @Doc("The nodes that this run has held, which in a dry run Slurm does not show.")
            List<String> held,

            @Doc("Whether only to tell a drift check of the held nodes that are back.") @Default("false")
            boolean report,

            @Doc(SlurmHost.CONF_DOC) Optional<HostPath> conf,

            @Doc(SlurmHost.BIN_DIR_DOC) Optional<HostPath> binDir) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        Set<String> going = new TreeSet<>(Hold.nodes(host, slurm));
        if (args.report()) {
            return Outcome.of(Result.OK.noting(going.isEmpty() ? List.of() : back(host, slurm, going, args)));
        }
        Set<String> staying = new TreeSet<>(going);
        staying.addAll(args.held());
        args.nodes().map(Set::copyOf).ifPresent(going::retainAll);
        staying.removeAll(going);
        Outcome release = Outcome.of(Hold.releasing(slurm, going));
        return staying.isEmpty()
                ? release
                : release.reporting(Result.OK.deferring(Hostlist.compress(staying)
                        + ": held in the reservation " + Hold.NAMES
                        + ", since a job there would not find the task prolog.\n"
                        + "Apply again once a node is back and in the inventory; that catches it up and releases it."));
    }

    private static List<Note> back(HostView host, SlurmHost slurm, Set<String> held, Args args) {
        Map<String, LiveNode> live = host.read(LiveCluster.ofNodes(slurm, held)).nodes();
        List<Note> notes = new ArrayList<>();
        for (String name : held) {
            LiveNode node = live.get(name);
            boolean reached = args.nodes().map(nodes -> nodes.contains(name)).orElse(true);
            if (reached || (node != null && Availability.of(node).isUp())) {
                notes.add(new Note.Fault(
                        Optional.of(name),
                        "the hold on the node",
                        "the node is back, and the reservation " + Hold.NAMES + " keeps jobs off it."
                                + (reached ? "" : " Make it part of a run, and apply."),
                        reached));
            }
        }
        return notes;
    }
}
