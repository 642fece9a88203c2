package org.woolyprovision.cli.init;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.cli.json.Fields;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.cli.text.Columns;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.wooly.gpu.Gpu;
import org.woolyprovision.wooly.gpu.Gpus;
import org.woolyprovision.wooly.survey.Census;

/** What {@code init} has found, for people and as JSON. */
public final class CensusReport {
    private CensusReport() {}

    public static List<Line> lines(Census census, String pool) {
        List<Line> lines = new ArrayList<>(List.of(
                Line.of(Style.HEADING, "Cluster " + census.cluster())
                        .then(": Slurm " + census.version() + ", " + census.selectType() + ", " + census.layout()
                                + " files at " + census.conf()),
                Line.EMPTY));
        Columns partitions = new Columns(List.of("PARTITION", "NODES"));
        census.partitions()
                .forEach(partition -> partitions.add(List.of(
                        Columns.Cell.of(partition.name() + (partition.isDefault() ? " (default)" : "")),
                        Columns.Cell.of(Hostlist.compress(partition.nodes())))));
        lines.addAll(partitions.lines());
        lines.add(Line.EMPTY);

        Map<List<String>, List<String>> alike = new LinkedHashMap<>();
        Map<String, List<String>> problems = new LinkedHashMap<>();
        for (Census.Member node : census.nodes()) {
            String gres = node.gres().entrySet().stream()
                    .map(item -> item.getKey() + ":" + item.getValue())
                    .collect(Collectors.joining(","));
            alike.computeIfAbsent(
                            List.of(
                                    node.state(),
                                    node.gpus()
                                            .map(Gpus::describe)
                                            .filter(cards -> !cards.isEmpty())
                                            .orElse(node.problem().isEmpty() ? "" : "?"),
                                    node.gpus().map(Gpus::driver).orElse(""),
                                    gres,
                                    group(node, pool).orElse("")),
                            key -> new ArrayList<>())
                    .add(node.name());
            problems.computeIfAbsent(node.problem(), key -> new ArrayList<>()).add(node.name());
        }
        Columns nodes = new Columns(List.of("NODES", "STATE", "GPUS", "DRIVER", "GRES IN SLURM", "GROUP"));
        alike.forEach((cells, names) -> nodes.add(Stream.concat(Stream.of(Hostlist.compress(names)), cells.stream())
                .map(Columns.Cell::of)
                .toList()));
        lines.addAll(nodes.lines());
        lines.add(Line.EMPTY);
        problems.remove("");
        problems.forEach((problem, names) -> lines.addAll(
                Line.of(Style.BAD, Hostlist.compress(names)).then(": ").thenHanging(4, problem)));
        return lines;
    }

    public static Fields fields(Census census, String pool) {
        return new Fields()
                .with("cluster", census.cluster())
                .with("slurm_version", census.version())
                .with("conf", census.conf())
                .with("layout", census.layout())
                .with(
                        "partitions",
                        census.partitions().stream()
                                .map(partition -> new Fields()
                                        .with("name", partition.name())
                                        .with("default", partition.isDefault())
                                        .with("nodes", List.copyOf(partition.nodes()))
                                        .toMap())
                                .toList())
                .with(
                        "nodes",
                        census.nodes().stream()
                                .map(node -> new Fields()
                                        .with("name", node.name())
                                        .with("state", node.state())
                                        .with("group", group(node, pool))
                                        .with(
                                                "gpus",
                                                node.gpus()
                                                        .map(gpus -> gpus.cards().stream()
                                                                .map(Gpu::name)
                                                                .toList()))
                                        .with("gres", node.gres())
                                        .with(
                                                "problem",
                                                Optional.of(node.problem()).filter(text -> !text.isEmpty()))
                                        .toMap())
                                .toList());
    }

    private static Optional<String> group(Census.Member node, String pool) {
        return node.host().map(host -> node.hasGpus(pool) ? "wooly_nodes" : "slurm_compute");
    }
}
