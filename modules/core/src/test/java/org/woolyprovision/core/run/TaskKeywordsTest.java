package org.woolyprovision.core.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.woolyprovision.core.run.Site.steps;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.TaskReport;

/** What lookups, retries and loops do where Ansible has no counterpart: in validation, and in a dry run. */
class TaskKeywordsTest {
    @TempDir
    Path folder;

    @Test
    void neitherValidationNorReadingAheadRunsTheCommandOfALookup() {
        Site site = new Site(folder).play("a", """
                tasks:
                  - {name: look, stat: {path: "{{ own }}"}}
                  - name: later
                    stat: {path: "/{{ lookup('pipe', 'echo path >>calls') }}"}
                    when: lookup('pipe', 'echo when >>calls') == ''
                """);

        site.validate();
        assertThat(site.path("calls")).doesNotExist();
        assertThat(steps(site.run("--check"), "a")).containsExactly("look OK", "later OK");
        assertThat(site.path("calls")).hasContent("when\npath");
    }

    @Test
    void aFileThatADryRunDidNotWriteIsUnknownToLookups() {
        Site site = new Site(folder).play("a", """
                tasks:
                  - {name: write, copy: {dest: "{{ work }}/key", content: new}}
                  - {name: file, assert: {that: "lookup('file', 'key', errors='ignore') == 'new'"}}
                  - {name: glob, debug: {}, with_fileglob: "k*"}
                  - {name: other, debug: {}, with_first_found: [absent, site.yml]}
                  - {name: random, debug: {}, with_random_choice: [1, 2]}
                """);
        site.write("key", "old");

        assertThat(steps(site.run("--check"), "a"))
                .containsExactly(
                        "write CHANGED",
                        "file DECIDED_AT_APPLY",
                        "glob DECIDED_AT_APPLY",
                        "other OK",
                        "random DECIDED_AT_APPLY");
        assertThat(steps(site.run(), "a"))
                .containsExactly("write CHANGED", "file OK", "glob OK", "other OK", "random OK");
    }

    @Test
    void validationFindsTheFileThatALookupLacks() {
        Site site = new Site(folder).play("a", "tasks: [{debug: {}, with_file: absent}]");

        assertThatThrownBy(site::validate)
                .isInstanceOf(InputException.class)
                .hasMessageContaining("cannot find \"absent\"");
    }

    @Test
    void aDryRunTriesOnceAndNeverWaits() {
        RunReport report = new Site(folder).play("a", """
                tasks:
                  - {name: wait, stat: {path: "{{ own }}"}, register: seen, until: seen.stat.exists, delay: 900}
                  - {name: after, debug: {var: seen.stat.exists}}
                  - {name: write, copy: {dest: "{{ own }}", content: x}, register: made, until: made is succeeded}
                  - {name: there, stat: {path: "{{ own }}"}, register: seen, until: seen.stat.exists}
                  - {name: raw, command: "true", register: raw, until: raw.rc == 0, delay: 900}
                  - {name: count, debug: {var: raw.attempts}}
                  - {name: pause, debug: {}, loop: [1, 2], loop_control: {pause: 900, break_when: raw.rc == 0}}
                  - {name: of item, debug: {}, loop: "{{ raw.stdout_lines }}", when: item is defined}
                """).run("--check");

        assertThat(steps(report, "a"))
                .containsExactly(
                        "wait DECIDED_AT_APPLY",
                        "after DECIDED_AT_APPLY",
                        "write CHANGED",
                        "there OK",
                        "raw NOT_CHECKED",
                        "count DECIDED_AT_APPLY",
                        "pause OK",
                        "pause DECIDED_AT_APPLY",
                        "of item DECIDED_AT_APPLY");
    }

    @Test
    void factsThatAreDelegatedInADryRunAreUnknownOnTheirOwner() {
        RunReport report = new Site(folder).play("a", """
                tasks:
                  - {name: raw, command: "true", register: raw}
                  - {name: give, set_fact: {gift: "{{ raw.rc }}"}, delegate_to: b, delegate_facts: true}
                  - {name: theirs, debug: {msg: "{{ hostvars.b.gift }}"}}
                  - {name: own, assert: {that: gift is undefined}}
                """).run("--check");

        assertThat(steps(report, "a")).endsWith("theirs DECIDED_AT_APPLY", "own OK");
    }

    @Test
    void argumentsThatATemplateGivesAreNeverEvaluated() {
        Site site = new Site(folder).play("a", """
                tasks:
                  - {name: read, command: cat data, register: data}
                  - {name: assert, assert: "{{ {'that': data.stdout} }}"}
                """);
        site.write("data", "lookup('pipe', 'touch ran') == ''");

        assertThat(steps(site.run(), "a")).endsWith("assert FAILED");
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    @Test
    void onlyATaskWithDiffOnAsksForItsDiffs() {
        RunReport report = new Site(folder)
                .play("a", "tasks: [{debug: {}, diff: true}, {debug: {}}]")
                .run();

        assertThat(report.tasks()).extracting(TaskReport::showsDiffs).containsExactly(true, false);
    }

    @Test
    void thePortKeywordCountsUnlessTheVariableIsSet() {
        String task = "tasks: [{ping: {}, port: 99999, vars: {ansible_connection: ssh%s}}]";

        assertThatThrownBy(new Site(folder).play("a", task.formatted(""))::validate)
                .hasMessageContaining("ansible_port");
        assertThat(new Site(folder)
                        .play("a", task.formatted(", ansible_port: 22"))
                        .validate())
                .isEmpty();
    }
}
