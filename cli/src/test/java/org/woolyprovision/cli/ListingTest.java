package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ListingTest {
    @TempDir
    Path folder;

    private SiteFolder site;

    @BeforeEach
    void writeSite() throws IOException {
        site = new SiteFolder(folder)
                .withHosts()
                .write("more.yml", "- {name: inner, ping: {}}")
                .tasks("""
                - {name: write, copy: {dest: "{{ home }}/made", content: x}, tags: [b, a]}
                - block: [{name: try, ping: {}}]
                  rescue: [{name: mend, ping: {}}]
                  tags: c
                - {name: more, include_tasks: more.yml}
                - {name: rare, ping: {}, tags: [never, d]}
                """);
    }

    @Test
    void hostsTasksAndTagsAreListedAndNothingRuns() {
        assertThat(site.run("apply", "site.yml", "--list-hosts", "--list-tasks", "--list-tags", "-l", "!gpu02")
                        .out())
                .isEqualTo("""
                        PLAY Test
                          hosts (2):
                            gpu01
                            gpu03
                          tasks (3):
                            write  [a, b]
                            try  [c]
                            more
                          tags: a, b, c
                        """);
        assertThat(folder.resolve("gpu01")).isEmptyDirectory();
    }

    @Test
    void theTagsNarrowTheList() {
        assertThat(site.run("plan", "site.yml", "--list-tags", "-t", "d,c", "--format", "json")
                        .json("plays.0.tags"))
                .isEqualTo(List.of("c", "d", "never"));
    }

    @Test
    void aDuplicateKeyDrawsAWarningWithBothLinesAndTheLastValueCounts() throws IOException {
        site.write("inventory/group_vars/nodes.yml", "size: 1\nother: 2\nsize: 3\n")
                .tasks("- assert: {that: size == 3}");

        SiteFolder.Ran ran = site.run("apply", "site.yml");

        assertThat(ran.exit()).isZero();
        assertThat(ran.err()).containsOnlyOnce("\"size\"").contains("nodes.yml:1:1", "nodes.yml:3:1");
    }
}
