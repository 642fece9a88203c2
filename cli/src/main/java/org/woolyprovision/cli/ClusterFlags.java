package org.woolyprovision.cli;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.visit.Visit;
import org.woolyprovision.slurm.host.Controllers;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.wooly.survey.Setup;
import org.woolyprovision.wooly.survey.Tour;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of the commands that look at a cluster: by a site folder, through a controller, or from this machine. */
final class ClusterFlags {
    private static final List<String> GROUPS =
            List.of("slurm_controller", "wooly_nodes", "gpu_nodes", "shard_nodes", "slurm_compute", "slurm_login");

    @Option(
            names = "--controller",
            paramLabel = "HOST",
            order = 8,
            description = "Ask this host for Slurm's nodes, in place of an inventory.")
    private @Nullable String controller;

    @Mixin
    private JournalFlags journal = new JournalFlags();

    /** Whether a flag says where the cluster is. */
    boolean leadElsewhere(Invocation invocation) {
        return controller != null || journal.namesASite(invocation.folder());
    }

    Optional<Path> playbook(Path folder) {
        return journal.playbook(folder);
    }

    boolean limits() {
        return journal.hosts().hasLimit();
    }

    /** With {@code nodes}, a controller is first asked for them. */
    Tour tour(Invocation invocation, boolean nodes) {
        Optional<String> named = FlagValues.given("--controller", controller);
        if (named.isPresent()) {
            if (journal.namesASite(invocation.folder())) {
                throw new InputException(
                        "--controller takes the place of an inventory and a playbook", "give one or the other");
            }
            ControllerRoute way = ControllerRoute.of(named.get(), journal.hosts(), invocation);
            return nodes ? way.toNodes().tour() : way.toController();
        }
        Site site = journal.load(true, invocation);
        List<String> controllers = site.inventory().groups().getOrDefault(GROUPS.get(0), List.of());
        if (controllers.isEmpty() && journal.namesASite(invocation.folder())) {
            throw new InputException(
                    "the inventory has no host in slurm_controller",
                    "put the controller in that group, or name it with --controller");
        }
        if (controllers.isEmpty()) {
            return here(invocation);
        }
        Visit visit = new Visit(site.playbook(), site.inventory(), site.options());
        Set<String> members = GROUPS.stream()
                .flatMap(group -> site.inventory().groups().getOrDefault(group, List.of()).stream())
                .collect(Collectors.toSet());
        List<String> hosts = visit.hosts().stream().filter(members::contains).toList();
        Tour any = new Tour(visit, controllers.get(0), hosts, Bundled.defaults());
        return controllers.size() == 1 ? any : new Tour(visit, inCharge(any, controllers), hosts, any.defaults());
    }

    /** This machine alone. */
    Tour here(Invocation invocation) {
        return ControllerRoute.of("localhost", journal.hosts(), invocation).toController();
    }

    /** The variables of the command line over the defaults, for files that belong to no host. */
    Setup setup(Invocation invocation) {
        try (Tour tour = here(invocation)) {
            return tour.setup(tour.controller());
        }
    }

    private static String inCharge(Tour tour, List<String> controllers) {
        Map<String, Boolean> answers = tour.visit()
                .ask(controllers, host -> {
                    SlurmHost slurm = tour.setup(host.name()).slurmOn(host);
                    return slurm.slurmctld().isPresent()
                            && slurm.binDir().isPresent()
                            && !host.read(Controllers.seenFrom(slurm)).standsBy();
                })
                .found();
        return answers.keySet().stream()
                .min(Comparator.comparing(host -> !answers.getOrDefault(host, false)))
                .orElse(controllers.get(0));
    }
}
