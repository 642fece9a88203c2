package org.woolyprovision.wooly.doctor;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.Node;
import org.woolyprovision.slurm.doctor.Evidence;
import org.woolyprovision.slurm.doctor.Fix;
import org.woolyprovision.slurm.doctor.Observation;
import org.woolyprovision.slurm.syntax.Statement;
import org.woolyprovision.wooly.survey.Setup;

/** @param nodes those that were visited */
record WholeCluster(Evidence slurm, Setup setup, List<GpuNode> nodes) {

    /** The nodes of the files that have a pool. */
    List<Node> pooled() {
        return slurm.conf().nodes().values().stream()
                .filter(node -> Gres.totals(node.gres()).containsKey(setup.pool()))
                .toList();
    }

    Optional<Statement> lineOf(Collection<String> names) {
        return slurm.conf().nodeLines().stream()
                .filter(line -> !Collections.disjoint(line.names(), names))
                .map(line -> line.definition().statement())
                .findFirst();
    }

    /** The visited nodes in which {@code fault} finds something, by what it finds. Like nodes then share one diff. */
    <T> Stream<Map.Entry<T, Set<String>>> alike(Function<GpuNode, Optional<T>> fault) {
        Map<T, Set<String>> alike = new LinkedHashMap<>();
        nodes.forEach(node -> fault.apply(node)
                .ifPresent(found -> alike.computeIfAbsent(found, key -> new LinkedHashSet<>())
                        .add(node.seen().name())));
        return alike.entrySet().stream();
    }

    Observation observe(Set<String> names, String summary, Fix fix) {
        return Observation.of(summary, fix).at(lineOf(names)).on(names);
    }
}
