package org.woolyprovision.core.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.woolyprovision.core.run.Site.steps;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.report.RunReport;

/** What validation, dry runs and owed handlers make of includes that only the run can follow. */
class IncludesTest {
    @TempDir
    Path folder;

    private Site site;

    @BeforeEach
    void makeSite() throws IOException {
        site = new Site(folder);
        Files.createDirectories(site.path("roles/web/tasks"));
        Files.createDirectories(site.path("roles/web/handlers"));
    }

    @Test
    void validationFindsTheFaultsOfAFileThatTheInventoryNames() {
        site.write("a.yml", "- debug: {msg: '{{ absent }}'}");
        site.play("a:b", "tasks: [include_tasks: '{{ inventory_hostname }}.yml']");

        assertThatThrownBy(site::validate).hasMessageContainingAll("\"absent\"", "\"b.yml\" was not found");
    }

    @Test
    void validationWarnsOfWhatAHostMayBeLedTo() {
        site.write("roles/web/tasks/main.yml", """
                - {include_tasks: rare.yml, when: ansible_system == 'Haiku'}
                - include_tasks: "on-{{ ansible_system }}.yml"
                - {debug: {msg: "{{ set_in_there }}"}, notify: comes with it}
                """);
        site.write("roles/web/tasks/on-Linux.yml", "- set_fact: {set_in_there: 1}");
        site.write("roles/web/tasks/on-Haiku.yml", "- pkgman: {name: a}");
        site.playbook("- {hosts: all, roles: [web]}");

        assertThat(site.validate())
                .satisfiesExactly(
                        first -> assertThat(first).contains("fails if a host reaches it", "rare.yml"),
                        second -> assertThat(second).contains("on-Haiku.yml", "pkgman"));
    }

    @Test
    void aFileOfVariablesThatMayBeSkippedLeavesOnlyItsOwnInDoubt() {
        site.write("more.yml", "perhaps: 1");
        site.play("a", """
                tasks:
                  - {stat: {path: /}, register: root}
                  - {include_vars: more.yml, when: root.stat.exists}
                  - debug: {msg: "{{ perhaps }}"}
                  - debug: {msg: "{{ never }}"}
                """);

        assertThatThrownBy(site::validate).hasMessageContaining("\"never\"").hasMessageNotContaining("perhaps");
    }

    @Test
    void aRecursionWithoutEndIsAFault() {
        site.write("again.yml", "- include_tasks: again.yml\n- include_tasks: again.yml");
        site.play("a", "tasks: [include_tasks: again.yml]");

        assertThatThrownBy(site::validate).hasMessageContaining("more than 200 deep");
    }

    @Test
    void aDryRunDoesNotFollowARecursionThatItCannotJudge() {
        site.write("again.yml", """
                - {name: try, command: "true", register: tried}
                - {include_tasks: again.yml, when: tried.rc != 0}
                """);
        site.play("a", "tasks: [include_tasks: again.yml, {name: after, debug: {var: inventory_dir}}]");

        assertThat(steps(site.run("--check"), "a"))
                .containsExactly("try NOT_CHECKED", "try DECIDED_AT_APPLY", "after OK");
    }

    @Test
    void aFileThatIsMissingFailsItsHostAlone() {
        site.write("a.yml", "- {name: found, debug: {}}");
        site.play("a:b", """
                tasks:
                  - {name: look, stat: {path: /}, register: root}
                  - {name: pick, include_tasks: "{{ inventory_hostname if root.stat.exists }}.yml", ignore_errors: true}
                """);

        RunReport report = site.run();

        assertThat(steps(report, "a")).containsExactly("look OK", "found OK");
        assertThat(steps(report, "b")).containsExactly("look OK", "pick FAILED");
    }

    @Test
    void theHandlerOfARoleNamedByATemplateStaysOwedUntilItHasRun() throws IOException {
        site.write(
                "roles/web/tasks/main.yml", "- {name: write, copy: {dest: '{{ own }}', content: x}, notify: restart}");
        site.write("roles/web/handlers/main.yml", "- {name: restart, include_tasks: steps.yml}");
        site.write("roles/web/handlers/steps.yml", "- {name: start, shell: 'exit {{ code | default(0) }}'}");
        site.play("a", "tasks: [{include_role: {name: '{{ item }}'}, loop: [web]}]");

        assertThat(steps(site.run("-e", "code=1"), "a")).containsExactly("web : write CHANGED", "web : start FAILED");
        assertThat(site.owed("a")).containsExactly("web : restart");
        assertThat(steps(site.run(), "a")).containsExactly("web : write OK", "web : start CHANGED");
        assertThat(site.owed("a")).isEmpty();
    }
}
