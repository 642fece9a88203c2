package org.woolyprovision.slurm.doctor;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.GresConf;
import org.woolyprovision.slurm.config.GresRecord;

/** Whether {@code slurm.conf} and {@code gres.conf} agree. All as seen on 22.05 and 24.11. */
final class AgreementRules {
    private static final String EXITS = "slurmd exits at its start, and the node runs no job.";
    private static final String INVALID = "Slurm drains the node as invalid, and it runs no job.";
    private static final String KILLS =
            " Changing a node's count of gpu ends the jobs that hold one there, so drain it first.";
    private static final List<String> SHARED = List.of("shard", "mps");

    static final Rule<NodeKind> FATAL_RECORDS = Rule.error(
            "gres-records-fatal",
            "Records of one name in gres.conf that are repeated, mix File or Type with none, or count other than their files.",
            EXITS,
            kind -> kind.records().stream()
                    .map(record -> record.name().toLowerCase(Locale.ROOT))
                    .distinct()
                    .filter(name -> !kind.files().main().exists()
                            || kind.files().conf().items("GresTypes").stream().anyMatch(name::equalsIgnoreCase))
                    .flatMap(
                            name ->
                                    GresConf.of(kind.gres().tree())
                                            .fatalMix(kind.nodes().iterator().next(), name)
                                            .stream()
                                            .map(
                                                    mix -> kind.observe(
                                                            name,
                                                            name + " has " + mix,
                                                            Fix.of(
                                                                    "Give every record of " + name
                                                                            + " its own File and the same kind of Type, or keep one record with a Count. A line without NodeName counts on every node.")))));

    static final Rule<NodeKind> MIXED_TYPES = Rule.error(
            "gres-types-mixed",
            "A node's Gres= with one name both with and without a type.",
            EXITS,
            kind -> Gres.totals(kind.declared()).keySet().stream()
                    .filter(name -> kind.itemsOf(name).stream()
                                    .map(item -> item.type().isEmpty())
                                    .distinct()
                                    .count()
                            > 1)
                    .map(name -> kind.observe(
                                    name,
                                    "Gres= has " + name + " with and without a type",
                                    Fix.of("Give each item of " + name + " a type, or none."))
                            .at(kind.line())));

    static final Rule<NodeKind> TOO_FEW = Rule.error(
            "gpu-count-too-low",
            "Fewer GPUs in gres.conf than in slurm.conf.",
            INVALID,
            kind -> Stream.of(recorded(kind, "gpu"))
                    .filter(count -> listsGpus(kind) && count < kind.count("gpu"))
                    .map(count -> kind.observe(
                            "gpu",
                            "slurm.conf has " + kind.count("gpu") + " GPUs, and gres.conf " + count,
                            kind.devices().size() >= kind.count("gpu")
                                    ? kind.namingDevices()
                                    : Fix.of("Lower the count in slurm.conf, or add the missing devices to gres.conf."
                                                    + KILLS)
                                            .with(asRecorded(kind)))));

    static final Rule<NodeKind> TYPES = Rule.error(
            "gpu-type-differs",
            "A GPU type in slurm.conf that gres.conf does not have, or has too few of. The letter case counts.",
            "Slurm drains the node as invalid, or srun fails with \"Invalid generic resource (gres) specification\".",
            kind -> kind.itemsOf("gpu").stream()
                    .filter(item -> listsGpus(kind)
                            && recorded(kind, "gpu") >= kind.count("gpu")
                            && !item.type().isEmpty()
                            && recordedByType(kind).getOrDefault("gpu:" + item.type(), 0L) < item.count())
                    .limit(1)
                    .map(item -> kind.observe(
                            "gpu",
                            "slurm.conf has " + item + ", and gres.conf " + text(recordedByType(kind)),
                            kind.itemsOf("gpu").size() == 1
                                            && recordedByType(kind).size() == 1
                                    ? Fix.of("Give the GPUs that type in gres.conf.")
                                            .with(kind.changing("gpu", line -> line.with("Type", item.type())))
                                    : Fix.of("Make the types and their counts agree." + KILLS)
                                            .with(asRecorded(kind)))));

    static final Rule<NodeKind> DIFFERS = Rule.warning(
            "gres-count-differs",
            "Any other count in gres.conf that is not that of slurm.conf.",
            "Slurm goes by slurm.conf: it hands out more than gres.conf says there is, or leaves the rest unused.",
            kind -> kind.records().stream()
                    .filter(record -> kind.count(record.name()) > 0
                            || (record.nodes().isPresent() && kind.line().isPresent()))
                    .map(GresRecord::name)
                    .distinct()
                    .filter(name -> isCounted(kind, name)
                            && recorded(kind, name) != kind.count(name)
                            && (recorded(kind, name) > kind.count(name) || !Gres.ON_GPUS.contains(name)))
                    .map(name -> kind.observe(
                            name,
                            "slurm.conf has " + kind.count(name) + " of " + name + ", and gres.conf "
                                    + recorded(kind, name),
                            Fix.of("Correct whichever is wrong; this diff takes gres.conf to be right."
                                            + (name.equals("gpu") ? KILLS : ""))
                                    .with(
                                            name.equals("gpu")
                                                    ? asRecorded(kind)
                                                    : kind.files()
                                                            .counting(
                                                                    kind.nodes(),
                                                                    Map.of(name, recorded(kind, name)))))));

    static final Rule<NodeKind> SHARDS_ALONE = Rule.error(
            "shard-without-gpus",
            "shard or mps on a node that has no gpu.",
            EXITS,
            kind -> SHARED.stream()
                    .filter(name -> kind.count(name) > 0 && kind.count("gpu") == 0)
                    .map(name -> kind.observe(
                                    name,
                                    "the node has " + name + " and no gpu to divide",
                                    Fix.of("Give the node its GPUs as gpu too, with their files in gres.conf.")
                                            .with(kind.hasGpuFiles() ? asRecorded(kind) : List.of()))
                            .at(kind.line())));

    static final Rule<NodeKind> FEW_SHARDS = Rule.error(
            "shard-count-too-low",
            "Fewer shards or mps in gres.conf than in slurm.conf.",
            EXITS,
            kind -> SHARED.stream()
                    .filter(name -> isCounted(kind, name) && recorded(kind, name) < kind.count(name))
                    .map(name -> kind.observe(
                            name,
                            "slurm.conf has " + name + ":" + kind.count(name) + ", and gres.conf "
                                    + recorded(kind, name) + " in all",
                            Fix.of("Make the counts agree. A record's Count is for all its files together.")
                                    .with(
                                            kind.recordsOf(name).size() == 1
                                                    ? kind.changing(
                                                            name,
                                                            line -> line.with("Count", Long.toString(kind.count(name))))
                                                    : List.of()))));

    static final Rule<NodeKind> BOTH = Rule.error(
            "shard-with-mps",
            "shard and mps on the same GPUs.",
            "Shard jobs get no CUDA_VISIBLE_DEVICES, and collide on one GPU.",
            kind -> Stream.of(kind)
                    .filter(same -> SHARED.stream()
                            .allMatch(name -> kind.count(name) > 0
                                    && kind.recordsOf(name).stream().noneMatch(GresRecord::hasFile)))
                    .map(same -> kind.observe(
                                    "mps",
                                    "every GPU is divided both into shard and into mps",
                                    Fix.of("Keep one of them, or give each its own GPUs with File= in gres.conf."))
                            .at(kind.line())));

    static final List<Rule<NodeKind>> ALL =
            List.of(FATAL_RECORDS, MIXED_TYPES, TOO_FEW, TYPES, DIFFERS, SHARDS_ALONE, FEW_SHARDS, BOTH);

    private AgreementRules() {}

    private static boolean listsGpus(NodeKind kind) {
        return kind.hasGpuFiles() && kind.autodetect().findsNothing();
    }

    /** Whether {@code gres.conf} says how many there are. A shard without a Count takes its share of that in {@code slurm.conf}. */
    private static boolean isCounted(NodeKind kind, String name) {
        List<GresRecord> records = kind.recordsOf(name);
        return name.equals("gpu")
                ? listsGpus(kind)
                : !records.isEmpty()
                        && records.stream()
                                .allMatch(record -> record.line().entry("Count").isPresent()
                                        || (record.hasFile() && !SHARED.contains(name)));
    }

    private static long recorded(NodeKind kind, String name) {
        return kind.recordsOf(name).stream().mapToLong(GresRecord::count).sum();
    }

    private static Map<String, Long> recordedByType(NodeKind kind) {
        return Gres.byType(kind.recordsOf("gpu").stream()
                .map(record -> new Gres("gpu", record.type().orElse(""), true, record.count()))
                .toList());
    }

    private static List<Fix.Patch> asRecorded(NodeKind kind) {
        return kind.files().counting(kind.nodes(), recordedByType(kind));
    }

    private static String text(Map<String, Long> counts) {
        return counts.entrySet().stream()
                .map(item -> item.getKey() + ":" + item.getValue())
                .collect(Collectors.joining(","));
    }
}
