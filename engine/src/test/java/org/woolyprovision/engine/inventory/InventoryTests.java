package org.woolyprovision.engine.inventory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.yaml.Cases;
import org.woolyprovision.engine.yaml.Yaml;

/** The results in {@code sites.txt} and in the JSON tables are those of ansible-core 2.19.3. */
class InventoryTests {
    @TempDir
    Path folder;

    static Stream<Named<Cases.Case>> sites() {
        return Cases.sites(InventoryTests.class, "sites.txt");
    }

    static Stream<Named<Cases.Case>> faults() {
        return Cases.sites(InventoryTests.class, "faults.txt");
    }

    static Stream<Arguments> iniValues() {
        return Cases.table(InventoryTests.class, "ini-values.json");
    }

    static Stream<Arguments> patterns() {
        return Cases.table(InventoryTests.class, "patterns.json");
    }

    private Inventory load(String text) throws IOException {
        return Inventory.load(
                List.of(Files.writeString(folder.resolve("hosts"), text).toString()), List.of());
    }

    private Inventory cluster() throws IOException {
        return load(Cases.text(InventoryTests.class, "patterns.ini"));
    }

    @ParameterizedTest
    @MethodSource("sites")
    void groupsAndVariablesAreThoseThatAnsibleFinds(Cases.Case site) throws IOException {
        site.writeTo(folder);
        List<String> sources = site.files()
                .get("sources")
                .lines()
                .map(source ->
                        source.contains(",") ? source : folder.resolve(source).toString())
                .toList();
        Inventory inventory = Inventory.load(sources, List.of(folder.resolve("play")));
        Map<String, Object> variables = new HashMap<>();
        for (String host : inventory.hosts()) {
            Map<String, Object> own = new HashMap<>(inventory.variables(host));
            own.keySet().removeAll(Set.of("inventory_dir", "inventory_file"));
            variables.put(host, own);
        }
        assertThat(Cases.plain(Map.of("groups", inventory.groups(), "variables", variables)))
                .isEqualTo(Cases.plain(Yaml.value(site.expected(), "expect")));
    }

    @ParameterizedTest
    @MethodSource("iniValues")
    void iniValuesHaveTheTypesThatAnsibleGivesThem(String text, Object expected) throws IOException {
        assertThat(Cases.plain(load(text).variables("h").get("v"))).isEqualTo(expected);
    }

    @ParameterizedTest
    @MethodSource("patterns")
    void patternsPickWhatAnsiblePicks(String pattern, Object expected) throws IOException {
        assertThat(cluster().match(pattern)).isEqualTo(expected);
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultHasItsPlaceAndRemedy(Cases.Case broken) {
        broken.assertErrorsOf(
                () -> Inventory.load(List.of(broken.writeTo(folder).toString()), List.of()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "!", "gpu[01-02]", "gpu[01:02]", "gpu[01,03]", "gpu0[1-2]", "gpu[4]", "~(", "gpu0[1", "gpu]"
            })
    void aPatternThatWouldPickOtherHostsThanMeantIsRefused(String pattern) throws IOException {
        Inventory inventory = cluster();
        assertThatThrownBy(() -> inventory.match(pattern))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("pattern");
    }

    @Test
    void termsThatNameNothingAreListed() throws IOException {
        assertThat(cluster().unmatched("gpu[0]:empty:localhost:gpus:!gpu09:&x*"))
                .containsExactly("gpus", "gpu09", "x*");
    }

    @Test
    void aHostKnowsItsGroupsAndItsFolder() throws IOException {
        Inventory inventory = cluster();
        assertThat(inventory.groupsOf("gpu03")).containsExactly("compute", "gpu", "new");
        assertThat(inventory.groupsOf("lone")).containsExactly("ungrouped");
        assertThat(inventory.variables("lone")).containsEntry("inventory_dir", folder.toString());
    }

    @Test
    void aNameOutsideTheInventoryGetsTheVariablesOfAll() throws IOException {
        Inventory inventory = load("[all:vars]\nansible_connection=ssh\nsite=west\n");
        assertThat(inventory.variables("other")).isEqualTo(Map.of("ansible_connection", "ssh", "site", "west"));
        assertThat(inventory.variables("localhost")).isEqualTo(Map.of("ansible_connection", "local", "site", "west"));
        assertThat(inventory.groupsOf("localhost")).isEmpty();
    }

    @Test
    void anEmptyInventoryHasOnlyTheImplicitLocalhost() {
        assertThat(Inventory.of(Map.of()).match("all")).isEmpty();
        assertThat(Inventory.of(Map.of()).match("localhost")).containsExactly("localhost");
    }

    @Test
    void anIniFileFromWindowsReadsLikeACleanOne() throws IOException {
        assertThat(load("\uFEFF[gpu] \r\n\tgpu01\ta=1 \r\n[gpu:vars]\r\nb=x\t").variables("gpu01"))
                .containsEntry("a", 1L)
                .containsEntry("b", "x");
    }

    @Test
    void anIniLineWithAPasswordIsNotShown() {
        Diagnostic error = Cases.errorsOf(() -> load("gpu01 ansible_ssh_pass=hunter2 hunter2"))
                .get(0);
        assertThat(error + error.source().orElseThrow().text()).doesNotContain("hunter2");
    }

    @Test
    void aDanglingLinkAmongTheVariablesIsNotPassedOver() throws IOException {
        Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("group_vars")).resolve("all.yml"), Path.of("gone"));
        assertThatThrownBy(this::cluster).hasMessageContaining("all.yml does not exist");
    }

    @Test
    void aNameThatMakesNoPathIsBadInput() {
        assertThatThrownBy(() -> Inventory.load(List.of("a\0b"), List.of())).isInstanceOf(InputException.class);
    }

    @Test
    void aMisspeltSourceGetsASuggestion() throws IOException {
        cluster();
        assertThatThrownBy(() -> Inventory.load(List.of(folder.resolve("host").toString()), List.of()))
                .hasMessageContainingAll("does not exist", "did you mean \"hosts\"");
    }

    @Test
    void tenThousandHostsLoadFromAFileOfSeveralMegabytes() throws IOException {
        String hosts = IntStream.range(0, 10_000)
                .mapToObj(number -> "    gpu" + number + ": {<<: *common, note: " + "x".repeat(300) + "}\n")
                .collect(Collectors.joining());
        Inventory inventory = load("gpu:\n  vars: &common {slots: 8}\n  hosts:\n" + hosts);
        assertThat(inventory.match("gpu:!gpu0")).hasSize(9_999);
        assertThat(inventory.variables("gpu9999")).containsEntry("slots", 8L);
    }
}
