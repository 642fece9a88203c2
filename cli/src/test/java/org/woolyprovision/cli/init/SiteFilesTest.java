package org.woolyprovision.cli.init;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.inventory.Inventory;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.wooly.gpu.Gpu;
import org.woolyprovision.wooly.gpu.Gpus;
import org.woolyprovision.wooly.survey.Census;

class SiteFilesTest {
    private static final Gpu H100 = new Gpu(0, "GPU-0", "NVIDIA H100\n- odd: text", Optional.of(81559L), "580", false);

    @TempDir
    Path folder;

    @Test
    void theInventoryReadsBackAsTheClusterInFewLines() throws IOException {
        List<String> names = Hostlist.expand("g[0001-1000],g[8-12],h[098-100],ip-10-1-2-3,on,7up");

        Inventory inventory = written(
                names.stream().map(name -> node(name, H100, Map.of())).toList(),
                Map.of("ip-10-1-2-3", Map.of("ansible_host", "192.0.2.3")));

        assertThat(inventory.groups().get("wooly_nodes")).containsExactlyInAnyOrderElementsOf(names);
        assertThat(inventory.groups().get("slurm_controller")).containsExactly("head");
        assertThat(inventory.variables("head")).containsEntry("ansible_port", 2222L);
        assertThat(inventory.variables("ip-10-1-2-3"))
                .containsEntry("ansible_host", "192.0.2.3")
                .containsEntry("ansible_private_key_file", "/a {{ b }}/\"k\"");
        assertThat(Files.readAllLines(folder.resolve("inventory/hosts.yml"))).hasSizeLessThan(30);
    }

    @Test
    void whatWouldStopAPlanIsDecided() throws IOException {
        Gpu unified = new Gpu(0, "GPU-0", "NVIDIA GB10", Optional.empty(), "580", false);

        Inventory inventory =
                written(List.of(node("spark", unified, Map.of()), node("g1", H100, Map.of("gpu", 1L))), Map.of());

        assertThat(inventory.variables("spark")).containsEntry("wooly_pool_mib", 120000L);
        assertThat(inventory.variables("g1"))
                .containsEntry("wooly_classic_gpus", "replace")
                .doesNotContainKey("wooly_pool_mib");
    }

    private static Census.Member node(String name, Gpu card, Map<String, Long> gres) {
        return new Census.Member(
                name,
                Optional.of(name),
                "idle",
                Optional.of(new Gpus(List.of(card), Optional.empty())),
                "",
                gres,
                8,
                64000,
                124610,
                false);
    }

    private Inventory written(List<Census.Member> nodes, Map<String, Map<String, String>> variables)
            throws IOException {
        Map<String, Map<String, String>> hosts = new LinkedHashMap<>(Map.of("head:2222", Map.of()));
        hosts.putAll(variables);
        Census census = new Census(
                "c", "24.11", "/etc/slurm/slurm.conf", "copied", List.of(), "", "select/cons_tres", List.of(), nodes);
        for (Map.Entry<String, String> file : new SiteFiles(
                        census, "woolyai_vram", 97, hosts, Map.of("ansible_private_key_file", "/a {{ b }}/\"k\""))
                .texts()
                .entrySet()) {
            Files.createDirectories(folder.resolve(file.getKey()).getParent());
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        return Inventory.load(List.of(folder.resolve("inventory").toString()), List.of());
    }
}
