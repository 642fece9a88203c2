package org.woolyprovision.slurm.edit;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.slurm.config.CommaList;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.syntax.ConfFile;
import org.woolyprovision.slurm.syntax.ConfSource;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.syntax.Key;
import org.woolyprovision.slurm.syntax.Line;
import org.woolyprovision.slurm.syntax.Rewrite;
import org.woolyprovision.slurm.syntax.Section;
import org.woolyprovision.slurm.syntax.Statement;

/** An edit of the cluster-wide settings of {@code slurm.conf}. */
public record SettingsEdit(
        Map<String, String> set, List<String> unset, Map<String, List<String>> add, Map<String, List<String>> remove) {
    private static final Pattern CASELESS_ITEMS = Pattern.compile(".*(Flags|Parameters|Params?|Enforce|PrivateData)");

    /** The new content of each file that changes. */
    public Map<String, byte[]> applyTo(FileTree tree) {
        SlurmConf conf = SlurmConf.of(tree);
        Rewrite rewrite = new Rewrite(tree);
        Meaning expected = new Meaning(conf);
        wanted(conf, tree.source()).forEach((key, value) -> {
            Optional<String> old = conf.value(key.name());
            boolean same =
                    (old.isPresent() && value.isPresent()) ? key.sameValue(old.get(), value.get()) : old.equals(value);
            if (!same) {
                write(tree, rewrite, key, conf.lines(key.name()), value);
                expected.expectSetting(key.name(), value);
            }
        });
        Map<String, byte[]> contents = rewrite.contents();
        SlurmConf edited = SlurmConf.of(tree.reread(contents));
        expected.require(edited, tree.main().path());
        refuseIgnoredLimit(edited);
        FatalSettings.refuse(conf, edited, tree.source());
        return contents;
    }

    private void refuseIgnoredLimit(SlurmConf edited) {
        for (String limit : List.of("DefMem", "MaxMem")) {
            List<Statement> perNode = edited.lines(limit + "PerNode");
            if (!perNode.isEmpty() && set.keySet().stream().anyMatch((limit + "PerCPU")::equalsIgnoreCase)) {
                throw new InputException(
                        "Slurm would ignore " + limit + "PerCPU, since " + limit + "PerNode is set",
                        "name " + limit + "PerNode under unset");
            }
        }
    }

    private Map<Key, Optional<String>> wanted(SlurmConf conf, ConfSource source) {
        Map<Key, Optional<String>> wanted = new LinkedHashMap<>();
        BiConsumer<Key, Optional<String>> want = (key, value) -> {
            value.flatMap(key::problemWith).ifPresent(problem -> {
                throw new InputException(problem);
            });
            if (wanted.put(key, value) != null) {
                throw Names.contradiction(key.name());
            }
        };
        set.forEach((name, value) ->
                want.accept(Section.CLUSTER.keyToWrite(clusterWide(name), source), Optional.of(value)));
        unset.forEach(name -> want.accept(Section.CLUSTER.key(clusterWide(name)), Optional.empty()));
        Stream.concat(
                        add.keySet().stream().map(name -> Section.CLUSTER.keyToWrite(clusterWide(name), source)),
                        remove.keySet().stream().map(name -> Section.CLUSTER.key(clusterWide(name))))
                .distinct()
                .forEach(key -> want.accept(key, merged(key, conf)));
        return wanted;
    }

    private static String clusterWide(String name) {
        if (Section.openedBy(name) != Section.CLUSTER) {
            throw new InputException(
                    name + " starts a line of its own kind, and is no cluster-wide setting",
                    "use slurm_node for nodes and slurm_partition for partitions");
        }
        return name;
    }

    /** An item such as {@code bf_window=60} takes the place of one with the same name and another value. */
    private Optional<String> merged(Key key, SlurmConf conf) {
        UnaryOperator<String> fold =
                CASELESS_ITEMS.matcher(key.name()).matches() ? item -> item.toLowerCase(Locale.ROOT) : item -> item;
        UnaryOperator<String> nameOf = item -> fold.apply(item.split("=", 2)[0]);
        Set<String> unwanted = itemsFor(key, remove).map(fold).collect(Collectors.toSet());
        Predicate<String> goes = item -> unwanted.contains(fold.apply(item)) || unwanted.contains(nameOf.apply(item));
        List<String> items = new ArrayList<>(conf.items(key.name()));
        items.removeIf(goes);
        itemsFor(key, add).forEach(item -> {
            if (goes.test(item)) {
                throw Names.contradiction(item);
            }
            if (items.stream().map(fold).noneMatch(fold.apply(item)::equals)) {
                int place = items.stream().map(nameOf).toList().lastIndexOf(nameOf.apply(item));
                if (place < 0) {
                    items.add(item);
                } else {
                    items.set(place, item);
                }
            }
        });
        if (items.equals(conf.items(key.name()))) {
            return conf.value(key.name());
        }
        return items.isEmpty() ? Optional.empty() : Optional.of(String.join(",", items));
    }

    private static Stream<String> itemsFor(Key key, Map<String, List<String>> lists) {
        return lists.entrySet().stream()
                .filter(list -> list.getKey().equalsIgnoreCase(key.name()))
                .flatMap(list -> list.getValue().stream())
                .flatMap(item -> CommaList.split(item).stream());
    }

    private static void write(FileTree tree, Rewrite rewrite, Key key, List<Statement> lines, Optional<String> value) {
        if (value.isEmpty()) {
            // An earlier duplicate would otherwise come back into effect.
            lines.forEach(rewrite::delete);
        } else if (lines.isEmpty()) {
            rewrite.insert(placeFor(key, tree.main()), Line.of(key.name(), value.get()));
        } else if (lines.size() > 1 && key.kind() == Key.Kind.REPEATED) {
            throw lines.get(1)
                    .refuse(
                            key.name() + " has several lines that can each count, so it is unclear which to change",
                            "make this change by hand");
        } else {
            Statement last = lines.get(lines.size() - 1);
            rewrite.replace(last, List.of(last.line().with(key.name(), value.get())));
        }
    }

    /** Under the key's commented-out example, or else under the last setting. */
    private static Optional<Statement> placeFor(Key key, ConfFile file) {
        Pattern example = Pattern.compile("(?i)\\s*#+\\s*" + key.name() + "\\s*=");
        return file.statements().stream()
                .filter(statement -> example.matcher(statement.line().raw()).lookingAt())
                .findFirst()
                .or(() -> file.statements().stream()
                        .filter(statement -> statement.line().entries().size() == 1
                                && Section.openedBy(statement
                                                .line()
                                                .entries()
                                                .get(0)
                                                .key())
                                        == Section.CLUSTER)
                        .reduce((earlier, later) -> later));
    }
}
