package org.woolyprovision.editor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.module.ConfFolder;
import org.woolyprovision.slurm.module.Trial;

/** One folder before Slurm: as it is, with a pool, with the pool removed again, and with other GPUs. */
final class Hearing {
    private static final Pattern GPU = Pattern.compile("(?i)Gres Name=gpu Type=(\\S+) .*File=(\\S+).*");

    private final ConfFolder folder;
    private final Supplier<Verdict> original;
    private final List<Runnable> checks = new ArrayList<>();
    private Optional<String> refusal = Optional.empty();

    Hearing(Judge judge, ConfFolder folder, long seed) {
        this.folder = folder;
        Set<String> names = new HashSet<>(List.of("a", "b"));
        List<String> asked = new ArrayList<>();
        try {
            folder.meaning().nodes().values().forEach(node -> {
                names.add(node.name());
                names.addAll(node.addresses().values());
            });
            Trial trial = Trial.on(folder, seed);
            folder.meaning().nodes().keySet().stream()
                    .collect(Collectors.partitioningBy(trial.nodes()::contains))
                    .forEach((chosen, nodes) -> nodes.stream().limit(1).forEach(asked::add));
            ConfFolder pooled = trial.addPool(folder);
            Supplier<Verdict> edited = judge.submit(pooled, names, asked);
            Supplier<Verdict> restored = judge.submit(trial.removePool(pooled), names, asked);
            checks.add(this::weReadWhatSlurmReads);
            checks.add(() -> onlyThePoolIsNew(trial, edited.get()));
            checks.add(() -> assertThat(restored.get())
                    .as("after the removal")
                    .usingRecursiveComparison()
                    .ignoringFields("log")
                    .isEqualTo(before()));
            if (folder.meaning().items("GresTypes").contains("gpu")) {
                Supplier<Verdict> refitted = judge.submit(trial.replaceGpus(folder), names, asked);
                checks.add(() -> onlyTheGpusAreNew(trial, refitted.get()));
            }
        } catch (TaskFailure e) {
            refusal = Optional.of(e.getMessage());
        }
        original = judge.submit(folder, names, asked);
    }

    Verdict before() {
        return original.get();
    }

    Optional<String> refusal() {
        return refusal;
    }

    /** What we refuse, Slurm rejects; and where {@code slurmctld} starts, it sees each edit as it was asked for. */
    void check() {
        if (refusal.isPresent()) {
            assertThat(before().accepted())
                    .as("Slurm accepts what we refuse: " + refusal.get())
                    .isFalse();
        } else if (before().started()) {
            checks.forEach(Runnable::run);
        }
    }

    private void weReadWhatSlurmReads() {
        SlurmConf conf = folder.meaning();
        assertThat(before().nodes().keySet()).isEqualTo(conf.nodes().keySet());
        assertThat(before().partitions().keySet()).isEqualTo(conf.partitions().keySet());
        conf.nodes().forEach((name, node) -> {
            Map<String, String> shown = before().nodes().get(name);
            Map<String, Long> counts = Gres.totals(node.gres());
            counts.keySet().retainAll(conf.items("GresTypes"));
            assertThat(Gres.totals(Gres.parseList(shown.get("Gres")))).as(name).isEqualTo(counts);
            assertThat(shown.get("AvailableFeatures")).as(name).isEqualTo(Verdict.sorted(node.features().stream()));
            node.addresses()
                    .forEach((key, value) -> assertThat("=" + shown.get(key.replace("name", "Name")))
                            .as(name + " " + key)
                            .isEqualTo(Judge.harmless("=" + value)));
            Optional.ofNullable(node.settings().get("cpus"))
                    .ifPresent(cpus -> assertThat(shown).as(name).containsEntry("CPUTot", cpus));
        });
        conf.partitions().forEach((name, partition) -> {
            Map<String, String> shown = before().partitions().get(name);
            assertThat(shown).as(name).containsEntry("Nodes", Hostlist.compress(partition.nodes()));
            assertThat(shown.get("OverSubscribe"))
                    .as(name)
                    .startsWithIgnoringCase(partition.value("OverSubscribe").orElse("NO"));
        });
    }

    private void onlyThePoolIsNew(Trial trial, Verdict after) {
        assertThat(after.nodes())
                .as("with a pool: " + after.log())
                .isEqualTo(changed(before().nodes(), trial.nodes(), node -> {
                    add(node, "Gres", "pool:9");
                    add(node, "AvailableFeatures", "pooled");
                    add(node, "ActiveFeatures", "pooled");
                }));
        assertThat(after.partitions())
                .isEqualTo(changed(
                        before().partitions(),
                        trial.partition().stream().toList(),
                        partition -> partition.put("GraceTime", "17")));
        before().resources().forEach((node, lines) -> {
            List<String> now = new ArrayList<>(after.resources().get(node));
            if (trial.nodes().contains(node) && before().slurmdStarts(node)) {
                assertThat(now).as(node).anyMatch(line -> line.startsWith("Gres Name=pool Type=(null) Count=7 "));
                now.removeIf(line -> line.startsWith("Gres Name=pool "));
            }
            assertThat(now).as(node).isEqualTo(lines);
        });
    }

    private void onlyTheGpusAreNew(Trial trial, Verdict after) {
        // A type keeps the letter case that the site gave it.
        Map<String, Map<String, String>> shown = changed(
                after.nodes(),
                trial.nodes(),
                node -> node.computeIfPresent("Gres", (key, gres) -> gres.replace("H100", "h100")));
        assertThat(shown)
                .as("with other GPUs: " + after.log())
                .isEqualTo(changed(before().nodes(), trial.nodes(), node -> {
                    node.put(
                            "Gres",
                            Verdict.sorted(
                                    Verdict.items(node.get("Gres")).stream().filter(item -> !item.startsWith("gpu"))));
                    add(node, "Gres", "gpu:h100:1");
                    add(node, "Gres", "gpu:l40s:2");
                }));
        assertThat(after.partitions()).isEqualTo(before().partitions());
        before().resources().forEach((node, lines) -> {
            if (!trial.nodes().contains(node)) {
                assertThat(after.resources().get(node)).as(node).isEqualTo(lines);
            } else if (before().slurmdStarts(node)) {
                assertThat(gpus(after.resources().get(node)))
                        .as(node + ": " + after.resources().get(node))
                        .containsExactlyInAnyOrder("h100 /dev/nvidia0", "l40s /dev/nvidia1", "l40s /dev/nvidia2");
            }
        });
    }

    private static Stream<String> gpus(List<String> lines) {
        return lines.stream()
                .map(GPU::matcher)
                .filter(Matcher::matches)
                .flatMap(gpu -> Hostlist.expand(gpu.group(2)).stream()
                        .map(file -> gpu.group(1).toLowerCase(Locale.ROOT) + " " + file));
    }

    private static Map<String, Map<String, String>> changed(
            Map<String, Map<String, String>> shown, Collection<String> names, Consumer<Map<String, String>> change) {
        Map<String, Map<String, String>> result = new TreeMap<>();
        shown.forEach((name, fields) -> result.put(name, new TreeMap<>(fields)));
        names.stream().map(result::get).forEach(change);
        return result;
    }

    private static void add(Map<String, String> fields, String key, String item) {
        fields.put(key, Verdict.sorted(Stream.concat(Verdict.items(fields.get(key)).stream(), Stream.of(item))));
    }
}
