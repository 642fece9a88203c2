package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.cli.SiteFolder.Ran;

@Tag("slow")
class PutBackTest {
    @TempDir
    Path folder;

    /** The reload fails on gpu02 for as long as its file is new. */
    private SiteFolder site(String tasks) throws IOException {
        SiteFolder site = new SiteFolder(folder).withHosts().write("inventory/hosts", "gpu01\ngpu02\n");
        return site.write("gpu01/conf", "old\n").write("gpu02/conf", "old\n").write("site.yml", """
            - hosts: all
              gather_facts: false
              tasks:
                - copy: {dest: '{{ home }}/earlier', content: stays}
            - hosts: all
              gather_facts: false
              handlers:
                - name: Reload
                  shell: cat {{ home }}/conf >>{{ home }}/read; [ {{ inventory_hostname }} = gpu01 ] || grep old {{ home }}/conf
              tasks:
                - {copy: {dest: '{{ home }}/conf', content: "new\\n"}, notify: Reload}
            """ + tasks.indent(4));
    }

    private String state(String host) throws IOException {
        Path read = folder.resolve(host + "/read");
        assertThat(folder.resolve(host + "/earlier")).exists();
        return Files.readString(folder.resolve(host + "/conf")).strip() + ", read "
                + (Files.exists(read) ? Files.readAllLines(read) : List.of())
                + (Files.exists(folder.resolve("state/" + host + "/owed.json")) ? ", owing" : "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        never | new, read [new]      | new, read [new], owing
        host  | new, read [new]      | old, read [new, old]
        play  | old, read [new, old] | old, read [new, old]
        """)
    void aFailedReloadPutsBackAsMuchAsTheVariableSays(String reach, String healthy, String failed) throws IOException {
        Ran ran = site("").run("apply", "site.yml", "-e", "provision_rollback=" + reach);

        assertThat(ran.exit()).as(ran.all()).isEqualTo(1);
        assertThat(List.of(state("gpu01"), state("gpu02"))).containsExactly(healthy, failed);
    }

    @Test
    void nothingIsReloadedWhereNothingHadReadTheNewFile() throws IOException {
        site("- {fail: , when: inventory_hostname == 'gpu02'}")
                .run("apply", "site.yml", "-e", "provision_rollback=host");

        assertThat(state("gpu02")).isEqualTo("old, read []");
    }

    @Test
    void aRescuedFailureCountsOnlyWhereItsBlockAsksForIt() throws IOException {
        site("""
            - block: [{fail: , when: inventory_hostname == 'gpu01'}]
              rescue: [debug: ]
            - block: [{fail: , when: inventory_hostname == 'gpu02'}]
              rescue: [debug: ]
              vars: {provision_rollback: host}
            """).run("apply", "site.yml", "-e", "provision_rollback=host");

        assertThat(List.of(state("gpu01"), state("gpu02"))).containsExactly("new, read [new]", "old, read []");
    }

    @Test
    void aLaterRollbackLeavesAloneWhatWasPutBack() throws IOException {
        SiteFolder site = site("");
        site.run("apply", "site.yml", "-e", "provision_rollback=host");

        assertThat(site.run("rollback").exit()).isZero();
        assertThat(folder.resolve("gpu01/read")).hasContent("new\nold\n");
        assertThat(folder.resolve("gpu02/read")).hasContent("new\nold\n");
        assertThat(folder.resolve("gpu02/earlier")).doesNotExist();
    }

    @Test
    void anUnknownValueIsRefusedBeforeAnyChange() throws IOException {
        Ran ran = site("").run("apply", "site.yml", "-e", "provision_rollback=yes");

        assertThat(ran.exit()).isEqualTo(4);
        assertThat(ran.err()).contains("host, play or never");
    }

    @Test
    void whatAnEarlierRunWroteForAReloadThatItNeverMadeIsPutBackToo() throws IOException {
        site("- {fail: , when: inventory_hostname == 'gpu02'}").run("apply", "site.yml");
        assertThat(state("gpu02")).isEqualTo("new, read [], owing");

        Ran ran = new SiteFolder(folder)
                .write("site.yml", Files.readString(folder.resolve("site.yml")).replace("== 'gpu02'", "== ''"))
                .run("apply", "site.yml", "-e", "provision_rollback=host");

        assertThat(ran.exit()).isEqualTo(1);
        assertThat(List.of(state("gpu01"), state("gpu02"))).containsExactly("new, read [new]", "old, read [new, old]");
    }

    @Test
    void whatAnEarlierRunDidReloadStays() throws IOException {
        SiteFolder site = site("");
        site.run("apply", "site.yml");

        site.run("apply", "site.yml", "-e", "provision_rollback=host");
        assertThat(state("gpu02")).isEqualTo("new, read [new, new], owing");
    }
}
