package org.woolyprovision.slurm.doctor;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.slurm.config.CommaList;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.NodeLine;
import org.woolyprovision.slurm.syntax.Statement;

/** What {@code slurm.conf} says of GRES, by itself. */
final class DeclarationRules {
    static final String REFUSED = "sbatch answers \"Invalid generic resource (gres) specification\".";

    static final Rule<SlurmFiles> TYPE_MISSING = Rule.error(
            "gres-type-missing",
            "A node's GRES whose name is not in GresTypes.",
            REFUSED,
            DeclarationRules::typesMissing);

    static final Rule<SlurmFiles> STRAY_FILE = Rule.warning(
            "gres-stray-file",
            "file= inside a node's Gres=, as older HyperPod clusters have it.",
            "Slurm logs an error and passes over it, so jobs learn of their GPUs only if gres.conf names the files.",
            files -> {
                List<NodeLine> lines = files.conf().nodeLines().stream()
                        .filter(line -> CommaList.split(
                                        line.definition().value("Gres").orElse(""))
                                .stream()
                                .anyMatch(Gres::isStrayFile))
                        .toList();
                Set<String> nodes =
                        lines.stream().flatMap(line -> line.names().stream()).collect(Collectors.toSet());
                return lines.stream()
                        .limit(1)
                        .map(line -> Observation.of(
                                        "Gres= has a file= in it, which belongs in gres.conf",
                                        Fix.of("Take it out.").with(files.removing(nodes, List.of("file"))))
                                .at(Place.of(line.definition().statement()))
                                .on(nodes));
            });

    static final List<Rule<SlurmFiles>> ALL = List.of(TYPE_MISSING, STRAY_FILE);

    private DeclarationRules() {}

    private static Stream<Observation> typesMissing(SlurmFiles files) {
        List<String> types = files.conf().items("GresTypes");
        Set<String> missing = new LinkedHashSet<>();
        Set<String> nodes = new HashSet<>();
        files.conf()
                .nodes()
                .values()
                .forEach(node -> node.gres().stream()
                        .map(Gres::name)
                        .filter(name -> !types.contains(name))
                        .forEach(name -> {
                            missing.add(name);
                            nodes.add(node.name());
                        }));
        String names = String.join(" and ", missing);
        Optional<Statement> place = files.line("GresTypes")
                .or(() -> files.conf().nodeLines().stream()
                        .filter(line -> !Collections.disjoint(line.names(), nodes))
                        .map(line -> line.definition().statement())
                        .findFirst());
        return missing.isEmpty()
                ? Stream.empty()
                : Stream.of(Observation.of(
                                "the nodes have " + names + ", and GresTypes does not",
                                Fix.of("Add " + names + " to GresTypes, in the same letter case.")
                                        .with(files.setting(
                                                "GresTypes",
                                                Stream.concat(
                                                                types.stream()
                                                                        .filter(type -> missing.stream()
                                                                                .noneMatch(type::equalsIgnoreCase)),
                                                                missing.stream())
                                                        .collect(Collectors.joining(",")))))
                        .at(place)
                        .on(nodes)
                        .unless(files.doubt()));
    }
}
