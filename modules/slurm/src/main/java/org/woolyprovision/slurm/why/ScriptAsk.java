package org.woolyprovision.slurm.why;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.slurm.config.CommaList;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.jobs.Rows;

/** Turns a script's options into a request, with the cluster's defaults for what they leave out. */
record ScriptAsk(BatchScript script, Snapshot cluster) {
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,12})([KMGT]?)B?");

    Ask ask() {
        List<String> partitions = script.option("partition")
                .map(CommaList::split)
                .orElseGet(() -> cluster.partitions().values().stream()
                        .filter(each -> each.get("Default").equals("YES"))
                        .map(each -> each.get("PartitionName"))
                        .toList());
        Pairs partition = cluster.partition(partitions.stream().findFirst().orElse(""));
        Set<String> required = Rows.names(text("nodelist"));
        long nodes = Math.max(1, number("nodes").orElseGet(() -> Math.max(required.size(), fewestNodes(partition))));
        long tasks = number("ntasks-per-node")
                .orElseGet(() -> Ask.share(number("ntasks").orElse(nodes), nodes));

        List<Gres> items = new ArrayList<>(Gres.parseList(text("gres").replaceAll("(^|,)gres[:/]", "$1")));
        items.addAll(gpus("gpus-per-node"));
        items.addAll(gpus("gpus-per-socket"));
        gpus("gpus-per-task").forEach(gpu -> items.add(Ask.counting(gpu, gpu.count() * tasks)));
        gpus("gpus").forEach(gpu -> items.add(Ask.counting(gpu, Ask.share(gpu.count(), nodes))));
        items.removeIf(item -> item.count() == 0 || item.name().equals("none"));
        List<Gres> gres = Ask.largest(items);
        long gpus = Gres.totals(gres).getOrDefault("gpu", 0L);

        long cpus = Math.max(
                number("mincpus").orElse(1L),
                Math.max(
                        tasks * number("cpus-per-task").orElse(1L),
                        gpus * number("cpus-per-gpu").orElse(0L)));
        return new Ask(
                partitions,
                nodes,
                cpus,
                memory(partition, cpus, gpus).filter(size -> size > 0),
                gres,
                text("constraint"),
                required,
                Rows.names(text("exclude")),
                script.option("exclusive").filter(String::isEmpty).isPresent()
                        || partition.get("OverSubscribe").equals("EXCLUSIVE"),
                script.option("time")
                        .map(Ask::minutes)
                        .orElseGet(() -> Ask.minutes(partition.get("DefaultTime"))
                                .or(() -> Ask.minutes(partition.get("MaxTime")))),
                text("reservation"));
    }

    /** Without {@code --nodes}, Slurm takes as many as the tasks and GPUs need. */
    private long fewestNodes(Pairs partition) {
        List<NodeLoad> nodes = partition.nodes().stream()
                .flatMap(name -> Stream.ofNullable(cluster.nodes().get(name)))
                .toList();
        long perTask = gpus("gpus-per-task").stream().mapToLong(Gres::count).sum();
        long mostGpus = Math.max(
                1, nodes.stream().mapToLong(node -> node.total("gpu")).max().orElse(1));
        long tasksPerNode = number("ntasks-per-node")
                .orElse(Math.min(
                        nodes.stream().mapToLong(NodeLoad::cpus).max().orElse(1)
                                / Math.max(1, number("cpus-per-task").orElse(1L)),
                        perTask == 0 ? Long.MAX_VALUE : mostGpus / perTask));
        return Math.max(
                Ask.share(number("ntasks").orElse(1L), Math.max(1, tasksPerNode)),
                Ask.share(gpus("gpus").stream().mapToLong(Gres::count).sum(), mostGpus));
    }

    private Optional<Long> memory(Pairs partition, long cpus, long gpus) {
        return size("mem")
                .or(() -> size("mem-per-cpu").map(size -> size * cpus))
                .or(() -> size("mem-per-gpu").map(size -> size * gpus))
                .or(() -> Stream.of(partition, cluster.config())
                        .flatMap(level -> Pairs.parse(level.get("JobDefaults"), ",").numberOf("DefMemPerGPU").stream())
                        .map(size -> size * gpus)
                        .filter(size -> size > 0)
                        .findFirst())
                .or(() -> Stream.of(partition, cluster.config())
                        .flatMap(level -> level
                                .numberOf("DefMemPerCPU")
                                .map(size -> size * cpus)
                                .or(() -> level.numberOf("DefMemPerNode"))
                                .stream())
                        .findFirst());
    }

    private Optional<Long> size(String option) {
        return script.option(option).map(SIZE::matcher).filter(Matcher::matches).map(size -> {
            String unit = size.group(2).isEmpty() ? "M" : size.group(2).toUpperCase(Locale.ROOT);
            return unit.equals("K")
                    ? Ask.share(Long.parseLong(size.group(1)), 1024)
                    : Rows.mebibytes(size.group(1) + unit);
        });
    }

    private List<Gres> gpus(String option) {
        return CommaList.split(text(option)).stream()
                .map(item -> Gres.parse("gpu:" + item))
                .toList();
    }

    /** Of a range, the least. */
    private Optional<Long> number(String option) {
        return script.option(option).flatMap(text -> Pairs.number(text.replaceFirst("[-,].*", "")));
    }

    private String text(String option) {
        return script.option(option).orElse("");
    }
}
