package org.woolyprovision.core.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.woolyprovision.core.run.Site.steps;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.report.RunReport;

class DryRunTest {
    @TempDir
    Path folder;

    @Test
    void aDryRunSeesItsOwnEffectsAndReportsWhatApplyDoes() {
        Site site = new Site(folder).play("pair", """
                tasks:
                  - file: {path: "{{ own }}", state: directory, mode: "0755"}
                  - copy: {dest: "{{ own }}/file", content: "one\\n", mode: "0644"}
                    notify: note
                  - lineinfile: {path: "{{ own }}/file", line: two}
                  - {slurp: {src: "{{ own }}/file"}, register: file}
                handlers:
                  - {name: note, copy: {dest: "{{ own }}/note", content: "{{ file.content | b64decode }}", mode: "0644"}}
                """);
        RunReport plan = site.run("--check");

        assertThat(folder.toFile().list()).containsExactly("site.yml");
        assertThat(plan.tasks()).isEqualTo(site.run().tasks());
        assertThat(site.path("b/note")).hasContent("one\ntwo");
    }

    @Test
    void nothingCatchesTheResultOfACommandThatDidNotRun() {
        RunReport report = new Site(folder).play("a", """
                tasks:
                  - {name: probe, command: hostname, register: probe}
                  - {name: default, debug: {msg: "{{ probe.stdout | default('') }}"}}
                  - {name: defined, debug: {}, when: probe.rc is defined}
                  - {name: loop, debug: {}, loop: "{{ probe.stdout_lines }}"}
                  - {name: off loop, debug: {}, loop: "{{ probe.stdout_lines }}", when: false}
                  - {name: ignore, set_fact: {said: "{{ probe.stdout }}"}, ignore_errors: true}
                  - block: [{name: fact, debug: {msg: "{{ hostvars.a.said | default('') }}"}}]
                    rescue: [{name: rescue, debug: {}}]
                  - {name: known, debug: {}}
                  - {meta: end_host, when: probe.rc == 1}
                  - {name: perhaps, debug: {}}
                """).run("--check");

        assertThat(steps(report, "a"))
                .containsExactly(
                        "probe NOT_CHECKED",
                        "default DECIDED_AT_APPLY",
                        "defined DECIDED_AT_APPLY",
                        "loop DECIDED_AT_APPLY",
                        "off loop SKIPPED",
                        "ignore DECIDED_AT_APPLY",
                        "fact DECIDED_AT_APPLY",
                        "known OK",
                        "perhaps DECIDED_AT_APPLY");
    }

    @Test
    void aRawCommandAndWhatFollowsFromItAreNeverAChange() {
        RunReport report = new Site(folder).play("a", """
                tasks:
                  - {name: raw, command: hostname, register: raw, notify: write}
                  - {name: follows, copy: {dest: "{{ own }}.1", content: text}, when: raw is changed}
                  - {name: quiet, command: hostname, changed_when: false, notify: unasked}
                handlers:
                  - {name: write, copy: {dest: "{{ own }}.2", content: text}}
                  - {name: unasked, debug: {}}
                """).run("--check");

        assertThat(steps(report, "a"))
                .containsExactly(
                        "raw NOT_CHECKED", "follows DECIDED_AT_APPLY", "quiet NOT_CHECKED", "write DECIDED_AT_APPLY");
    }

    @Test
    void aFileThatAnUndecidedTaskWritesIsUndecidedToo() {
        RunReport report = new Site(folder).play("a", """
                tasks:
                  - {command: hostname, register: probe}
                  - {copy: {dest: "{{ own }}", content: "{{ probe.stdout }}"}}
                  - {name: edit, lineinfile: {path: "{{ own }}", line: more}}
                """).run("--check");

        assertThat(steps(report, "a")).endsWith("edit DECIDED_AT_APPLY");
    }

    @Test
    void aTaskThatRunsAllTheSameIsReported() {
        Site site = new Site(folder).play("a", """
                tasks:
                  - {name: touch, command: "touch {{ own }}", check_mode: false}
                """);

        assertThat(site.run("--check").warnings()).containsExactly("\"touch\" has check_mode: false, so it really ran");
        assertThat(site.path("a")).exists();
    }
}
