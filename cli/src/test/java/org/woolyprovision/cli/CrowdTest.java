package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class CrowdTest {

    @TempDir
    Path folder;

    private SiteFolder site;

    @BeforeEach
    void makeThirtyHosts() throws IOException {
        site = new SiteFolder(folder).withHosts().write("inventory/hosts", "gpu[01:30]");
    }

    @Test
    void whatDiffersOnlyInTheHostsNameIsToldOnceAndAnOddHostStandsOut() throws IOException {
        site.tasks("""
                - copy:
                    dest: "HERE/{{ inventory_hostname }}.conf"
                    content: "{{ inventory_hostname }} {{ 'odd' if inventory_hostname == 'gpu30' else 'usual' }}\\n"
                """);

        for (String command : List.of("plan", "drift")) {
            String out = site.run(command, "site.yml").out();

            assertThat(out).contains("gpu[01-29]: ", "/<host>.conf", "+<host> usual", "/gpu30.conf", "+gpu30 odd");
            assertThat(out.lines()).hasSizeLessThan(25);
        }
    }

    @Test
    void whatDiffersOnEveryHostIsShownForTwentyAndTheRestAreNamed() throws IOException {
        site.tasks("""
                - copy: {dest: "HERE/{{ inventory_hostname }}.conf", content: "{{ inventory_hostname | hash }}"}
                - fail: {msg: "{{ inventory_hostname | hash }}"}
                """);
        Path page = folder.resolve("report.html");

        assertThat(site.run("plan", "site.yml").out())
                .contains("gpu20: create")
                .doesNotContain("gpu21: ")
                .satisfies(out -> assertThat(out.lines())
                        .filteredOn(line -> line.startsWith("gpu[21-30]: 10 more"))
                        .hasSize(2));
        assertThat(site.run("plan", "site.yml", "-v").out())
                .contains("gpu30: create")
                .doesNotContain(" more, ");
        assertThat(site.run("drift", "site.yml", "--report", page.toString()).out())
                .contains("gpu[21-30]: 10 more of medium severity");
        assertThat(page).content().contains("It differs again on <code>gpu[21-30]</code>");
        assertThat(site.run("drift", "site.yml", "--format", "json").out()).contains("gpu30.conf");
    }

    @Test
    void oneHostsManyChangesAreAllShown() throws IOException {
        site.tasks("- {file: {path: 'HERE/{{ item }}', state: directory}, loop: '{{ range(30) | list }}'}");

        assertThat(site.run("plan", "site.yml", "-l", "gpu01").out().lines())
                .filteredOn(line -> line.contains("create folder"))
                .hasSize(30);
    }
}
