package org.woolyprovision.slurm.edit;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.slurm.config.Definition;
import org.woolyprovision.slurm.config.Partition;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.syntax.ConfSource;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.syntax.Key;
import org.woolyprovision.slurm.syntax.Line;
import org.woolyprovision.slurm.syntax.Rewrite;
import org.woolyprovision.slurm.syntax.Section;

/** An edit of one partition's line. */
public record PartitionEdit(String name, Map<String, String> set, List<String> unset) {

    public PartitionEdit {
        Names.check("the name of a partition", name);
        if (name.equalsIgnoreCase("DEFAULT")) {
            throw new InputException("DEFAULT is not a partition", "name each partition that is to change");
        }
        Set<List<String>> seen = new HashSet<>();
        Stream.concat(set.keySet().stream(), unset.stream()).forEach(key -> {
            if (!seen.add(Definition.spellings(key))) {
                throw Names.contradiction(key);
            }
        });
    }

    /** The new content of each file that changes. The partition is made if it is missing and has nodes to get. */
    public Map<String, byte[]> applyTo(FileTree tree) {
        SlurmConf conf = SlurmConf.of(tree);
        FatalSettings.refuse(conf, tree.source());
        Definition old = conf.partitionLines().get(name);
        Rewrite rewrite = new Rewrite(tree);
        Definition edited;
        if (old == null) {
            edited = create(tree, conf, rewrite);
        } else {
            edited = edited(old, tree.source());
            rewrite.replace(old.statement(), List.of(edited.line()));
        }
        Map<String, byte[]> contents = rewrite.contents();
        SlurmConf result = SlurmConf.of(tree.reread(contents));
        Set<String> members =
                Objects.requireNonNull(result.partitions().get(name)).nodes();
        Meaning expected = new Meaning(conf);
        expected.expectPartition(name, Optional.of(new Partition(name, members, edited.settings())));
        expected.require(result, tree.main().path());
        return contents;
    }

    /** The new content of the file that defines the partition, if one does. */
    public Map<String, byte[]> removeFrom(FileTree tree) {
        SlurmConf conf = SlurmConf.of(tree);
        Rewrite rewrite = new Rewrite(tree);
        Optional.ofNullable(conf.partitionLines().get(name))
                .map(Definition::statement)
                .ifPresent(rewrite::delete);
        Map<String, byte[]> contents = rewrite.contents();
        Meaning expected = new Meaning(conf);
        expected.expectPartition(name, Optional.empty());
        expected.require(SlurmConf.of(tree.reread(contents)), tree.main().path());
        return contents;
    }

    /** The line goes last in the main file, where every node is defined and every {@code DEFAULT} line applies. */
    private Definition create(FileTree tree, SlurmConf conf, Rewrite rewrite) {
        if (set.keySet().stream().noneMatch("Nodes"::equalsIgnoreCase)) {
            throw new InputException(Diagnostic.of(tree.main().path() + " has no partition " + name)
                    .suggesting(name, conf.partitions().keySet(), "to create it, give Nodes under set"));
        }
        Line bare = Line.of("PartitionName", name);
        Rewrite trial = new Rewrite(tree);
        trial.insert(Optional.empty(), bare);
        Definition placed = Objects.requireNonNull(
                SlurmConf.of(tree.reread(trial.contents())).partitionLines().get(name));
        Definition created = edited(placed, tree.source());
        rewrite.insert(Optional.empty(), created.line());
        return created;
    }

    private Definition edited(Definition old, ConfSource source) {
        Definition result = old;
        for (Map.Entry<String, String> setting : set.entrySet()) {
            Key key = Section.PARTITION.keyToWrite(setting.getKey(), source);
            String value = setting.getValue();
            key.problemWith(value).ifPresent(problem -> {
                throw new InputException(problem);
            });
            if (old.value(key.name()).filter(was -> same(key, was, value)).isEmpty()) {
                result = result.with(key.name().equals("Shared") ? "OverSubscribe" : key.name(), value);
            }
        }
        for (String unwanted : unset) {
            String key = Section.PARTITION.key(unwanted).name();
            if (old.inherited(key).isPresent()) {
                throw old.statement()
                        .refuse(
                                "partition " + name + " inherits " + key
                                        + " from PartitionName=DEFAULT, so it cannot be unset",
                                "give the value that you want under set");
            }
            result = result.without(key);
        }
        for (String limit : List.of("DefMem", "MaxMem")) {
            if (set.keySet().stream().anyMatch((limit + "PerCPU")::equalsIgnoreCase)
                    && result.value(limit + "PerNode").isPresent()) {
                throw old.statement()
                        .refuse(
                                "Slurm would ignore " + limit + "PerCPU, since partition " + name + " has " + limit
                                        + "PerNode",
                                "take " + limit + "PerNode away from the partition, or from its DEFAULT line");
            }
        }
        return result;
    }

    private static boolean same(Key key, String one, String other) {
        return key.name().equals("Nodes")
                ? Set.copyOf(Hostlist.expand(one)).equals(Set.copyOf(Hostlist.expand(other)))
                : key.sameValue(one, other);
    }
}
