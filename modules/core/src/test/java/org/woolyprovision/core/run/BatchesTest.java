package org.woolyprovision.core.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.report.HostResult;

/** How the journal treats a play with {@code serial}. */
class BatchesTest {
    private static final String WRITE_THEN_CHECK = """
            serial: 1
            vars: {provision_rollback: "{{ reach | default('never') }}"}
            tasks:
              - {name: write, copy: {dest: "{{ work }}/{{ inventory_hostname }}.conf", content: new}}
              - {name: check, fail: {}, when: reach is defined and inventory_hostname == 'b'}
            """;

    @TempDir
    Path folder;

    @Test
    void aRollbackTakesTheBatchesBackOneByOne() {
        Site site = new Site(folder).play("a:b:c", WRITE_THEN_CHECK);
        site.run();

        List<List<String>> hostsOfEachStep = site.rollback().tasks().stream()
                .map(task -> task.results().stream().map(HostResult::host).toList())
                .toList();

        assertThat(hostsOfEachStep).containsExactly(List.of("c"), List.of("b"), List.of("a"));
        assertThat(folder).isDirectoryNotContaining("glob:**.conf");
    }

    @Test
    void puttingThePlayBackReachesEarlierBatches() {
        Site site = new Site(folder).play("a:b:c", WRITE_THEN_CHECK);

        assertThat(site.run("-e", "reach=play").stopped()).isPresent();
        assertThat(folder).isDirectoryNotContaining("glob:**.conf");
    }

    @Test
    void puttingAHostBackLeavesEarlierBatchesAlone() {
        Site site = new Site(folder).play("a:b:c", WRITE_THEN_CHECK);

        site.run("-e", "reach=host");

        assertThat(site.path("a.conf")).hasContent("new");
        assertThat(site.path("b.conf")).doesNotExist();
        assertThat(site.path("c.conf")).doesNotExist();
    }
}
