package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.engine.inventory.Inventory;
import org.woolyprovision.engine.inventory.InventoryOptions;

/** {@code CompanionsIT} compares the shapes with those of ansible-inventory. */
class InventoryCommandTest {

    @TempDir
    Path folder;

    private SiteFolder site;

    @BeforeEach
    void write() throws IOException {
        site = new SiteFolder(folder)
                .write(
                        "inventory/hosts",
                        "[gpu]\ngpu[01:08]\ngpu02 slots=2\n[cpu]\nc[1:2]n[1:2]\n[gpu:vars]\nslots=8\n")
                .write("retry", "gpu[01-02]\n\nc1n1\n");
    }

    @Test
    void explainSaysWhereAValueIsSetAndWhatItOverrides() throws IOException {
        site.write("inventory/group_vars/all.toml", "\nslots = 4\n");

        assertThat(site.run("inventory", "--host", "gpu02", "--explain").out().replace(folder + "/", ""))
                .isEqualTo("""
                gpu02
                  slots = 2
                      from inventory/hosts:3
                      overrides 4 from inventory/group_vars/all.toml:2 (group all)
                      overrides 8 from inventory/hosts:7 (group gpu)
                """);
        assertThat(site.run("inventory", "--list", "--explain", "-e", "slots=1", "--format", "json")
                        .json("origins.gpu02.slots.0.file"))
                .isEqualTo("-e");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gpu[01-03,07]             | gpu01 gpu02 gpu03 gpu07
            gpu[01-03,07]:!gpu[02-03] | gpu01 gpu07
            gpu[05],c[1-2]n2          | gpu05 c1n2 c2n2
            gpu0[1-4],&gpu[03-06]     | gpu03 gpu04
            gpu[1]                    | gpu02
            gpu[0:1]                  | gpu01 gpu02
            gpu0[12]*                 | gpu01 gpu02
            c[12]n1                   | c1n1 c2n1
            gpu0[7]                   | gpu07
            @retry,!gpu01             | gpu02 c1n1
            """)
    void aLimitMayHoldHostlistsAndFiles(String limit, String hosts) {
        SiteFolder.Ran ran = site.run("inventory", "--list", "--explain", "-l", limit);

        assertThat(ran.out().lines().filter(line -> !line.startsWith(" "))).containsExactly(hosts.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            inventory                          | one of --list, --graph and --host
            inventory --host gpu               | picks 8 hosts
            inventory --graph gpus             | did you mean "gpu"?
            inventory --list -l cpu[0-1]       | cpu[0:3]
            inventory --list -l @gone          | does not exist
            validate site.yml -l gpu[07-09]    | "gpu09", which is no host
            """)
    void badUsageHasARemedy(String line, String words) throws IOException {
        assertThat(site.tasks("- ping:\n").run(line.split(" ")).err()).contains(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            echo no route >&2; exit 3   | ended with exit code 3
            echo no route >&2; exit 3   | no route
            echo '{"a": hunter2}'       | not valid JSON at line 1
            echo '[]'                   | no object
            echo '{"_meta": {}}'        | has no "hostvars"
            echo '{"g": {"hosts": 1}}'  | must be a list
            """)
    void aScriptsFaultIsNamed(String body, String words) throws IOException {
        SiteFolder.Ran ran = site.run("inventory", "--list", "-i", script(body));

        assertThat(ran.exit()).isEqualTo(4);
        assertThat(ran.err()).contains(words).doesNotContain("hunter2");
    }

    @Test
    void aScriptThatHangsIsEnded() throws IOException {
        List<String> sources = List.of(script("sleep 30"));
        InventoryOptions hasty = new InventoryOptions(List.of(), List.of(), Duration.ofMillis(100));

        assertThatThrownBy(() -> Inventory.load(sources, List.of(), hasty)).hasMessageContaining("did not end within");
    }

    private String script(String body) throws IOException {
        site.write("cmdb", "#!/bin/sh\n" + body + "\n");
        return Files.setPosixFilePermissions(folder.resolve("cmdb"), PosixFilePermissions.fromString("rwx------"))
                .toString();
    }
}
