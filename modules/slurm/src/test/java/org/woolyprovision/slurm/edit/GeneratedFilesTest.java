package org.woolyprovision.slurm.edit;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;
import org.junit.jupiter.api.Test;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.GresConf;
import org.woolyprovision.slurm.config.GresRecord;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.module.ConfFolder;
import org.woolyprovision.slurm.syntax.Grammar;
import org.woolyprovision.slurm.syntax.OneFile;

@Tag("slow")
@org.junit.jupiter.api.Tag("slow")
class GeneratedFilesTest {
    private static final List<String> NODES = Hostlist.expand("n[01-12]");

    @Property(tries = 200, seed = "1")
    void aNodeEditIsIdempotentAndItsRemovalRestoresTheMeaning(@ForAll long seed) {
        Random random = new Random(seed);
        OneFile original = OneFile.of(slurmConf(random));
        Set<String> chosen = someNodes(random);

        OneFile edited = Edits.addPool(original, chosen, 81920);
        OneFile restored = Edits.removePool(edited, chosen);

        Edits.meaning(edited).nodes().forEach((name, node) -> {
            assertThat(Gres.totals(node.gres()).get("pool")).isEqualTo(chosen.contains(name) ? 81920L : null);
            assertThat(node.features().contains("pooled")).isEqualTo(chosen.contains(name));
        });
        assertThat(Edits.addPool(edited, chosen, 81920).text()).isEqualTo(edited.text());
        assertThat(Edits.meaning(restored).nodes())
                .isEqualTo(Edits.meaning(original).nodes());
        assertThat(Edits.meaning(restored).partitions())
                .isEqualTo(Edits.meaning(original).partitions());
        assertThat(comments(restored)).isEqualTo(comments(original));
    }

    @Property(tries = 100, seed = "2")
    void aLoopOverGroupsChangesNothingTheSecondTime(@ForAll long seed) {
        Random random = new Random(seed);
        Map<Long, Set<String>> groups = new TreeMap<>();
        NODES.forEach(node -> groups.computeIfAbsent(1L + random.nextInt(3), key -> new TreeSet<>())
                .add(node));
        UnaryOperator<OneFile> loop = start -> {
            OneFile file = start;
            for (Map.Entry<Long, Set<String>> group : groups.entrySet()) {
                file = Edits.addPool(file, group.getValue(), group.getKey());
            }
            return file;
        };

        OneFile once = loop.apply(OneFile.of(slurmConf(random)));

        assertThat(loop.apply(once).text()).isEqualTo(once.text());
    }

    @Property(tries = 100, seed = "3")
    void afterAnyEditsGresConfHasOneLineForEachCount(@ForAll long seed) {
        Random random = new Random(seed);
        boolean forAll = random.nextBoolean();
        OneFile file = OneFile.of("Name=gpu File=/dev/nvidia0\n" + (forAll ? "Name=pool Count=1" : ""));
        Map<String, Long> expected = new HashMap<>();
        NODES.forEach(node -> expected.put(node, forAll ? 1L : 0L));
        for (int step = 0; step < 5; step++) {
            Set<String> chosen = someNodes(random);
            long count = random.nextInt(4);
            file = Edits.describePool(file, chosen, count, Set.copyOf(NODES));
            chosen.forEach(node -> expected.put(node, count));
            assertThat(Edits.describePool(file, chosen, count, Set.copyOf(NODES))
                            .text())
                    .isEqualTo(file.text());
        }

        GresConf conf = GresConf.of(file.tree(Grammar.GRES_CONF));
        expected.forEach((node, count) -> assertThat(conf.recordsOf(node, "pool").stream()
                        .mapToLong(GresRecord::count)
                        .sum())
                .isEqualTo(count));
        assertThat(conf.records())
                .hasSize(1
                        + (int) expected.values().stream()
                                .filter(count -> count > 0)
                                .distinct()
                                .count());
    }

    @Test
    void tenThousandLinesAreEditedEachInItsPlace() {
        List<String> names = Hostlist.expand("n[1-10000]");
        OneFile file = OneFile.of(
                names.stream().map(name -> "NodeName=" + name + " CPUs=2\n").collect(Collectors.joining()));

        assertThat(Edits.addPool(file, Set.copyOf(names), 1).text())
                .isEqualTo(file.text().replace("CPUs=2", "CPUs=2 Gres=pool:1 Feature=pooled"));
    }

    @Test
    void bytesThatAreNotUtf8AndAMissingFinalNewlineSurviveAnEdit() {
        OneFile file = new OneFile("# Zürich\nNodeName=a Reason=\"für\"".getBytes(StandardCharsets.ISO_8859_1));

        assertThat(new String(Edits.addPool(file, Set.of("a"), 1).content(), StandardCharsets.ISO_8859_1))
                .isEqualTo("# Zürich\nNodeName=a Reason=\"für\" Gres=pool:1 Feature=pooled");
    }

    @Test
    void aNewLineIsNotSwallowedByABackslashAtTheEndOfTheFile() {
        assertThat(Edits.addType(OneFile.of("WaitTime=1 \\\n")).text()).isEqualTo("WaitTime=1 \\\n\nGresTypes=pool\n");
    }

    @Test
    void aLastIncludeGetsTheNewlineWithoutWhichSlurmReadsPastIt() {
        ConfFolder folder = new ConfFolder(Map.of("slurm.conf", "NodeName=a\nInclude more", "more", ""), "24.11");

        assertThat(folder.edited("slurm_node", "{name: a, features: x}").text("slurm.conf"))
                .isEqualTo("NodeName=a Feature=x\nInclude more\n");
    }

    private static String slurmConf(Random random) {
        StringBuilder text = new StringBuilder("ClusterName=c\n");
        int start = 0;
        while (start < NODES.size()) {
            int end = Math.min(NODES.size(), start + 1 + random.nextInt(5));
            text.append(pick(
                    random, "", "", "\n# rack\n", "NodeName=DEFAULT Gres=nic:1K\n", "nodename=default Features=ib\n"));
            text.append(pick(random, "NodeName=", " nodename = ")).append(Hostlist.compress(NODES.subList(start, end)));
            for (String entry : List.of(
                    pick(random, "CPUs=2", "Procs = 4"),
                    pick(random, "", "Gres=gpu:h100:2", "GRES=\"gpu:1,nic\"", "Gres=gpu:1,\\\nnic:2", "Gres=\"\""),
                    pick(random, "", "Feature=a", "Features=a,b", "Features=c Feature=d"),
                    pick(
                            random,
                            "",
                            "",
                            "NodeAddr=192.0.2.[" + (start + 1) + "-" + end + "]",
                            "Port=" + (7001 + start) + "-" + (7000 + end)))) {
                text.append(entry.isEmpty() ? "" : pick(random, " ", "\t", " \\\n  ", " \\ # more\n ") + entry);
            }
            text.append(pick(random, "\n", "\n", "  \n", " # note\n"));
            start = end;
        }
        text.append("NodeSet=fast Feature=a\nPartitionName=p Nodes=fast,n01").append(pick(random, "", "\n"));
        return text.toString().replace("\n", pick(random, "\n", "\r\n"));
    }

    private static Set<String> someNodes(Random random) {
        return NODES.stream().filter(node -> random.nextBoolean()).collect(Collectors.toCollection(TreeSet::new));
    }

    private static List<String> comments(OneFile file) {
        return file.text()
                .lines()
                .filter(line -> line.contains("#"))
                .map(line -> line.substring(line.indexOf('#')))
                .toList();
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
