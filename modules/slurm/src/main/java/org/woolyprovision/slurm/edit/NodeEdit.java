package org.woolyprovision.slurm.edit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.slurm.config.CommaList;
import org.woolyprovision.slurm.config.Definition;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.Node;
import org.woolyprovision.slurm.config.NodeLine;
import org.woolyprovision.slurm.config.Partition;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.syntax.Line;
import org.woolyprovision.slurm.syntax.Rewrite;
import org.woolyprovision.slurm.syntax.Statement;

/**
 * An edit of the GRES and features of some nodes.
 *
 * @param mayChangePartitions whether a feature may move a node into or out of a partition, through a {@code NodeSet}
 */
public record NodeEdit(
        Set<String> nodes,
        GresListEdit gres,
        List<String> features,
        List<String> removedFeatures,
        boolean mayChangePartitions) {

    public NodeEdit {
        features.forEach(Names::checkFeature);
        removedFeatures.forEach(Names::checkFeature);
        features.stream().filter(removedFeatures::contains).findFirst().ifPresent(feature -> {
            throw Names.contradiction(feature);
        });
    }

    /** What a line is to have, worked out once for all lines that have the same now. */
    private record Lists(List<String> gresItems, List<Gres> gres, List<String> features) {}

    /** The new content of each file that changes. */
    public Map<String, byte[]> applyTo(FileTree tree) {
        SlurmConf conf = SlurmConf.of(tree);
        FatalSettings.refuse(conf, tree.source());
        requireDefined(conf, tree.main().path());
        Meaning expected = new Meaning(conf);
        Map<List<String>, Lists> lists = new HashMap<>();
        Function<Definition, Lists> wanted = old -> lists.computeIfAbsent(
                List.of(old.value("Gres").orElse(""), old.value("Feature").orElse("")), values -> listsFor(old));
        Map<Statement, Line> edits = new HashMap<>();
        for (NodeLine line : conf.nodeLines()) {
            List<String> chosen = line.names().stream().filter(nodes::contains).toList();
            Definition old = line.definition();
            Line edited = chosen.isEmpty() ? old.line() : old.statement().reading(() -> edited(old, wanted.apply(old)));
            if (edited.raw().equals(old.line().raw())) {
                continue;
            }
            Lists after = wanted.apply(old);
            chosen.stream()
                    .map(conf.nodes()::get)
                    .forEach(node -> expected.expectNode(
                            new Node(node.name(), after.gres(), after.features(), node.addresses(), node.settings())));
            edits.put(old.statement(), edited);
        }
        if (edits.isEmpty()) {
            return Map.of();
        }
        Rewrite rewrite = new Rewrite(tree);
        NodeLines lines = new NodeLines(conf.nodeLines(), edits.keySet(), rewrite);
        for (NodeLine line : conf.nodeLines()) {
            Line edited = edits.get(line.definition().statement());
            if (edited != null && nodes.containsAll(line.names())) {
                lines.replace(line, edited);
            } else if (edited != null) {
                lines.split(line, nodes, part -> edited(part, wanted.apply(part)));
            }
        }
        lines.finish();
        Map<String, byte[]> contents = rewrite.contents();
        SlurmConf result = SlurmConf.of(tree.reread(contents));
        conf.partitions().values().forEach(partition -> checkMembers(partition, result, expected));
        expected.require(result, tree.main().path());
        return contents;
    }

    private void requireDefined(SlurmConf conf, String path) {
        List<String> missing =
                nodes.stream().filter(node -> !conf.nodes().containsKey(node)).toList();
        if (!missing.isEmpty()) {
            throw new InputException(
                    "no NodeName line in " + path + " or its includes defines " + Hostlist.compress(missing),
                    "use the name that \"sinfo -N\" shows, which need not be the host's name, or add the node to Slurm first");
        }
    }

    private Lists listsFor(Definition definition) {
        List<String> items = gres.applyTo(items(definition, "Gres"));
        return new Lists(items, Gres.parseList(String.join(",", items)), editFeatures(items(definition, "Feature")));
    }

    private static Line edited(Definition definition, Lists wanted) {
        return withItems(withItems(definition, "Gres", wanted.gresItems()), "Feature", wanted.features())
                .line();
    }

    private List<String> editFeatures(List<String> old) {
        List<String> items = new ArrayList<>(old);
        items.removeAll(removedFeatures);
        features.stream().distinct().filter(feature -> !old.contains(feature)).forEach(items::add);
        return items;
    }

    private static List<String> items(Definition definition, String key) {
        return CommaList.split(definition.value(key).orElse(""));
    }

    /** A node's own list replaces the inherited one, so it restates it, or hides it with an empty value. */
    private static Definition withItems(Definition definition, String key, List<String> items) {
        if (items.equals(items(definition, key))) {
            return definition;
        }
        return items.equals(CommaList.split(definition.inherited(key).orElse("")))
                ? definition.without(key)
                : definition.with(key, String.join(",", items));
    }

    private void checkMembers(Partition old, SlurmConf result, Meaning expected) {
        Set<String> members = result.partitions().getOrDefault(old.name(), old).nodes();
        List<String> moved = Stream.concat(
                        members.stream().filter(node -> !old.nodes().contains(node)),
                        old.nodes().stream().filter(node -> !members.contains(node)))
                .toList();
        if (!moved.isEmpty() && !mayChangePartitions) {
            throw new InputException(
                    "this change of features would move " + Hostlist.compress(moved) + " into or out of partition "
                            + old.name() + ", which selects its nodes by feature through a NodeSet",
                    "set allow_partition_change if that is wanted, or use another feature");
        }
        expected.expectPartition(old.name(), Optional.of(new Partition(old.name(), members, old.settings())));
    }
}
