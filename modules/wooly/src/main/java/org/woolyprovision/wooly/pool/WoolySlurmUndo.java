package org.woolyprovision.wooly.pool;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.hostlist.Hostlist;

@Named("wooly_slurm_undo")
@Doc(
        "On the controller: works out what is to leave Slurm's files. Registers `dropped`, `features`, `restored`, `bare`, `gres_types` and `partitions`, and the partitions' note for `during` and `after` the edits.")
public final class WoolySlurmUndo implements TaskModule<WoolySlurmUndo.Args> {

    // A copy that missed a run may have features that the controller's file has lost.
    private static final int MOST_GPUS = 64;

    /** {@code before} is there if the node is to get GPUs back. */
    public record Leaver(String name, Optional<GpusBefore> before) {}

    public record Args(
            @Doc("The nodes that lose their pools.") List<Leaver> leaving,
            @Doc("Whether no node keeps one.") boolean last,

            @Doc("The nodes that stay in their partitions all the same.")
            List<String> staying,

            @Doc("The pool's GRES name.") String gres,

            @Doc("What the GPU count is added to, to make a feature.")
            String featurePrefix,

            @Doc("What the partitions should keep; without it, nothing.")
            Optional<PartitionWishes> wishes,

            @Doc("The edits of partitions that are about to be made.")
            List<PlannedPartition> planned,

            @Doc("The file that remembers such edits.") HostPath note,

            @Doc(SlurmHost.CONF_DOC) Optional<HostPath> conf,

            @Doc(SlurmHost.BIN_DIR_DOC) Optional<HostPath> binDir) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        SlurmConf conf = HostFiles.of(host, slurm).meaningOf(slurm.requireConf());
        Map<String, PartitionChange> noted = new TreeMap<>();
        Notes.read(host, args.note(), fields -> {
                    Map<String, PartitionChange> changes = new TreeMap<>();
                    Notes.mapping(fields, "partitions")
                            .forEach((name, change) -> changes.put(name, PartitionChange.from((Map<?, ?>) change)));
                    return changes;
                })
                .ifPresent(noted::putAll);
        List<Leaver> leaving = args.leaving().stream()
                .filter(leaver -> conf.nodes().containsKey(leaver.name()))
                .toList();
        Set<String> names = leaving.stream().map(Leaver::name).collect(Collectors.toCollection(TreeSet::new));
        PartitionUndo partitions = PartitionUndo.of(
                conf,
                noted,
                args.planned(),
                args.wishes().orElse(new PartitionWishes(Map.of(), Optional.empty(), false)),
                names.stream().filter(name -> !args.staying().contains(name)).collect(Collectors.toSet()));
        return Outcome.of(Result.OK
                .with("dropped", Hostlist.compress(names))
                .with(
                        "features",
                        IntStream.rangeClosed(1, names.isEmpty() ? 0 : MOST_GPUS)
                                .mapToObj(count -> args.featurePrefix() + count)
                                .toList())
                .with("restored", restored(leaving))
                .with("bare", bare(leaving, args.staying(), conf))
                .with("gres_types", unusedTypes(args, leaving, conf))
                .with("partitions", partitions.edits())
                .with("during", text(partitions.during()))
                .with("after", text(partitions.after())));
    }

    private static List<Map<String, Object>> restored(List<Leaver> leaving) {
        Map<GpusBefore, List<String>> alike = new LinkedHashMap<>();
        leaving.forEach(leaver -> leaver.before()
                .ifPresent(before ->
                        alike.computeIfAbsent(before, key -> new ArrayList<>()).add(leaver.name())));
        return alike.entrySet().stream()
                .map(group -> Map.<String, Object>of(
                        "nodes", group.getValue(),
                        "gres", group.getKey().gres(),
                        "lines", group.getKey().lines(),
                        "remove_gres",
                                ClassicGpus.NAMES.stream()
                                        .filter(name -> group.getKey().counts().getOrDefault(name, 0L) == 0)
                                        .toList()))
                .toList();
    }

    /** A node that left in an earlier run has no note any more, and a copy that missed that run may still have its split. */
    private static List<Map<String, Object>> bare(List<Leaver> leaving, List<String> staying, SlurmConf conf) {
        Map<List<String>, List<String>> alike = new LinkedHashMap<>();
        leaving.stream()
                .filter(leaver -> leaver.before().isEmpty() && !staying.contains(leaver.name()))
                .forEach(leaver -> {
                    Set<String> has = Gres.totals(
                                    Objects.requireNonNull(conf.nodes().get(leaver.name()))
                                            .gres())
                            .keySet();
                    alike.computeIfAbsent(
                                    ClassicGpus.NAMES.stream()
                                            .filter(name -> !has.contains(name))
                                            .toList(),
                                    key -> new ArrayList<>())
                            .add(leaver.name());
                });
        return alike.entrySet().stream()
                .map(group -> Map.<String, Object>of("nodes", group.getValue(), "remove_gres", group.getKey()))
                .toList();
    }

    /** The pool's name, and a {@code gpu} that only a split brought. */
    private static List<String> unusedTypes(Args args, List<Leaver> leaving, SlurmConf conf) {
        Map<String, GpusBefore> restored = new HashMap<>();
        leaving.forEach(leaver -> leaver.before().ifPresent(before -> restored.put(leaver.name(), before)));
        Stream<String> brought = ClassicGpus.NAMES.stream()
                .filter(name -> !restored.isEmpty()
                        && restored.values().stream()
                                .noneMatch(before -> before.types().contains(name)))
                .filter(name -> conf.nodes().values().stream()
                        .allMatch(node -> restored.containsKey(node.name())
                                || !Gres.totals(node.gres()).containsKey(name)));
        return Stream.concat(Stream.of(args.gres()).filter(name -> args.last()), brought)
                .toList();
    }

    private static String text(Map<String, PartitionChange> changes) {
        Map<String, Object> partitions = new TreeMap<>();
        changes.forEach((name, change) -> partitions.put(name, change.values()));
        return changes.isEmpty() ? "" : Notes.text(Map.of("partitions", partitions));
    }
}
