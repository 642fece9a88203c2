package org.woolyprovision.slurm.module;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.woolyprovision.slurm.hostlist.Hostlist;

@Tag("slow")
class LargeFilesTest {
    private static final List<String> THOUSAND = Hostlist.expand("n[1-1000]");

    @Test
    void aThousandNodesThatAreEditedOneByOneInAnyOrderEndOnOneLine() {
        String line = "NodeName=n[1-1000] NodeHostname=h[2001-3000] CPUs=2";
        ConfFolder folder = folder("slurm.conf", line + "\n");
        List<String> names = new ArrayList<>(THOUSAND);
        Collections.shuffle(names, new Random(1));

        for (String name : names) {
            folder = folder.edited("slurm_node", "{name: " + name + ", gres: {v: 1}}");
        }

        assertThat(folder.text("slurm.conf")).isEqualTo(line + " Gres=v:1\n");
    }

    @Test
    void aThousandNodesThatGetTheirRecordsOneByOneShareTheLines() {
        ConfFolder folder = folder("gres.conf", "");

        for (String name : THOUSAND) {
            folder = folder.edited(
                    "slurm_gres",
                    "{nodes: " + name + ", name: gpu, devices: [{type: a, file: /dev/g0}, {type: b, file: /dev/g1}]}");
        }

        assertThat(folder.text("gres.conf"))
                .isEqualTo(
                        "NodeName=n[1-1000] Name=gpu Type=a File=/dev/g0\nNodeName=n[1-1000] Name=gpu Type=b File=/dev/g1\n");
    }

    @Test
    void aThousandRecordsThatBecomeAlikeMakeOneLine() {
        ConfFolder folder = folder("gres.conf", rows(1000, row -> "NodeName=n" + row + " Name=v Count=" + row));

        assertThat(folder.edited("slurm_gres", "{nodes: 'n[1-1000]', name: v, count: 5}")
                        .text("gres.conf"))
                .isEqualTo("NodeName=n[1-1000] Name=v Count=5\n");
    }

    @Test
    void includesThatFanOutAreRefused() {
        Map<String, String> files = new HashMap<>(Map.of("slurm.conf", "Include 1\n", "30", "# leaf\n".repeat(5000)));
        IntStream.range(1, 30).forEach(depth -> files.put("" + depth, ("Include " + (depth + 1) + "\n").repeat(2)));

        assertThatThrownBy(new ConfFolder(files, "24.11")::meaning).hasMessageContaining("1000000 lines are included");
    }

    @Test
    void aLoopThatSpellsItsFileAnewEachTimeIsRefused() {
        Map<String, String> files = new HashMap<>(Map.of("slurm.conf", "Include d/a\n"));
        IntStream.range(1, 40).forEach(depth -> files.put("d/".repeat(depth) + "a", "Include d/a\n"));

        assertThatThrownBy(new ConfFolder(files, "22.05")::meaning).hasMessageContaining("32 includes deep");
    }

    @Test
    void bracketsThatMultiplyAreRefusedWithTheirLine() {
        assertThatThrownBy(folder("slurm.conf", "\nNodeName=a" + "[1-60000]b".repeat(40) + "[1-9]\n")::meaning)
                .hasMessageContainingAll("slurm.conf:2:", "too large");
    }

    @Test
    void manyHostlistsThatAreEachAllowedAreRefusedTogether() {
        String nodes = rows(5000, row -> "NodeName=r" + row + "n[1-60000]");
        String partitions = rows(5000, row -> "PartitionName=p" + row + " Nodes=n[" + row + "-60000]");

        assertThatThrownBy(folder("slurm.conf", nodes)::meaning).hasMessageContaining("slurm.conf:4:");
        assertThatThrownBy(folder("slurm.conf", "NodeName=n[1-60000]\n" + partitions)::meaning)
                .hasMessageContaining("more than 2000000 nodes");
        assertThatThrownBy(folder("gres.conf", nodes.replace("\n", " Name=v\n"))::resources)
                .hasMessageContaining("gres.conf:4:");
    }

    private static ConfFolder folder(String name, String text) {
        return new ConfFolder(Map.of(name, text), "24.11");
    }

    private static String rows(int count, IntFunction<String> row) {
        return IntStream.rangeClosed(1, count).mapToObj(row).collect(Collectors.joining("\n", "", "\n"));
    }
}
