package org.woolyprovision.wooly.doctor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.visit.Visit;
import org.woolyprovision.slurm.doctor.Evidence;
import org.woolyprovision.slurm.doctor.Finding;
import org.woolyprovision.slurm.doctor.MendedTree;
import org.woolyprovision.slurm.doctor.Rule;
import org.woolyprovision.slurm.doctor.SeenHost;
import org.woolyprovision.slurm.doctor.SlurmFiles;
import org.woolyprovision.slurm.doctor.SlurmRules;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.syntax.ConfSource;
import org.woolyprovision.slurm.why.Snapshot;
import org.woolyprovision.wooly.survey.ControllerMiss;
import org.woolyprovision.wooly.survey.Setup;
import org.woolyprovision.wooly.survey.Tour;

/** Collects the evidence, and puts every rule to it. */
public final class Doctor {
    private record Start(SlurmFiles files, Optional<Snapshot> live, Optional<String> silence) {}

    private record Visited(SeenHost seen, Optional<GpuNode> node) {}

    private Doctor() {}

    /** For listing them. */
    public static List<? extends Rule<?>> rules() {
        return rules("");
    }

    public static Diagnosis ofFiles(String path, ConfSource source, Setup setup) {
        SlurmFiles files = SlurmFiles.read(path, source);
        return new Diagnosis(
                examine(new WholeCluster(Evidence.of(files), setup, List.of())),
                source.version(),
                List.of(),
                Map.of(),
                files.main().exists()
                        ? List.of()
                        : List.of("There is no slurm.conf, so gres.conf was examined by itself."));
    }

    public static Diagnosis ofCluster(Tour tour) {
        Start start = tour.askController(Doctor::start);
        String plugins = start.live()
                .map(live -> live.config().get("PluginDir"))
                .or(() -> start.files().conf().value("PluginDir"))
                .orElse("");
        Visit.Answers<Visited> answers = tour.visit()
                .ask(
                        Stream.concat(Stream.of(tour.controller()), tour.hosts().stream())
                                .toList(),
                        host -> {
                            SeenHost seen = SeenHost.collect(
                                    host, tour.setup(host.name()).slurmOn(host), start.files(), plugins);
                            return new Visited(
                                    seen,
                                    seen.isNode()
                                            ? Optional.of(GpuNode.collect(host, tour, start.files(), seen))
                                            : Optional.empty());
                        });
        Optional.ofNullable(answers.missed().get(tour.controller())).ifPresent(miss -> {
            throw new ControllerMiss(tour.controller(), miss);
        });
        List<GpuNode> nodes = answers.found().values().stream()
                .flatMap(visited -> visited.node().stream())
                .toList();
        Evidence slurm = Evidence.of(
                start.files(),
                start.live(),
                start.silence(),
                answers.found().values().stream().map(Visited::seen).toList());
        Map<String, Visit.Miss> missed = new LinkedHashMap<>(answers.missed());
        missed.entrySet()
                .removeIf(miss -> miss.getValue().unreachable()
                        && start.live()
                                .filter(live -> tour.isKnownToBeDown(miss.getKey(), live))
                                .isPresent());
        return new Diagnosis(
                examine(new WholeCluster(slurm, tour.setup(tour.controller()), nodes)),
                start.files().version(),
                List.copyOf(answers.found().keySet()),
                missed,
                gaps(start, nodes));
    }

    private static Start start(HostView host, SlurmHost slurm) {
        if (slurm.conf().isEmpty()) {
            throw new InputException(
                    "no slurm.conf that can be read was found on " + host.name(),
                    "run doctor in a site folder, name a host with --controller or a folder with --conf, or set wooly_slurm_conf");
        }
        SlurmFiles files = SlurmFiles.read(slurm.requireConf().text(), HostFiles.of(host, slurm));
        if (files.main().faults().stream().anyMatch(fault -> fault.stage() == MendedTree.Stage.SYNTAX)) {
            // Slurm's commands would fail over the same line, some only after a minute.
            return new Start(files, Optional.empty(), Optional.empty());
        }
        Optional<String> silence = slurm.problem(host);
        return new Start(
                files, silence.isEmpty() ? Optional.of(host.read(Snapshot.of(slurm))) : Optional.empty(), silence);
    }

    private static List<String> gaps(Start start, List<GpuNode> nodes) {
        List<String> gaps = new ArrayList<>();
        Set<String> unvisited = new HashSet<>(start.files().conf().nodes().keySet());
        nodes.forEach(node -> unvisited.remove(node.seen().name()));
        if (!unvisited.isEmpty()) {
            gaps.add("The GPUs and own files of " + Hostlist.compress(unvisited)
                    + " were not examined. An inventory or --controller leads to the nodes that answer.");
        }
        List<String> unprivileged = nodes.stream()
                .filter(node -> node.pool() > 0 && !node.machine().has("root"))
                .map(node -> node.seen().name())
                .toList();
        if (!unprivileged.isEmpty()) {
            gaps.add("The server on " + Hostlist.compress(unprivileged)
                    + " was not examined, which takes root; give -b.");
        }
        if (start.live().isEmpty()) {
            gaps.add("The state of the nodes was not examined, since Slurm cannot be asked.");
        }
        return gaps;
    }

    static List<Finding> examine(WholeCluster cluster) {
        return rules(cluster.setup().pool()).stream()
                .flatMap(rule -> rule.examine(cluster).stream())
                .sorted(Comparator.comparing(Finding::severity))
                .toList();
    }

    private static List<Rule<WholeCluster>> rules(String pool) {
        List<Rule<WholeCluster>> rules = new ArrayList<>();
        SlurmRules.all(pool).forEach(rule -> rules.add(rule.within(WholeCluster::slurm)));
        HealthRules.ALL.forEach(rule -> rules.add(rule.forEach(cluster -> cluster.nodes().stream())));
        rules.addAll(HardwareRules.ALL);
        rules.addAll(PoolRules.ALL);
        Stream.concat(ServerRules.ALL.stream(), PrologRules.ALL.stream())
                .forEach(rule -> rules.add(
                        rule.forEach(cluster -> cluster.nodes().stream().filter(node -> node.pool() > 0))));
        return rules;
    }
}
