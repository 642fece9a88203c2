package org.woolyprovision.core.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.report.RunReport;

class NoLogTest {
    private static final String SECRET = "hunter2";

    @TempDir
    Path folder;

    @Test
    void nothingOfAHiddenTaskReachesTheReport() {
        Site site = new Site(folder).play("a", """
                no_log: true
                ignore_errors: true
                tasks:
                  - debug: {msg: "{{ word }}"}
                  - {debug: {}, loop: ["{{ word }}"]}
                  - {debug: {}, loop: [1], loop_control: {label: "{{ word }}"}}
                  - {debug: {}, loop: "{{ {}[word] }}"}
                  - copy: {dest: "{{ own }}.{{ word }}", content: "{{ word }}"}
                  - copy: {dest: "{{ own }}/{{ word }}/absent", content: text}
                  - shell: echo {{ word }} >&2; false
                  - file: {path: "{{ own }}", state: "{{ word }}"}
                  - {meta: end_host, when: "{}[word]"}
                """);

        for (RunReport report :
                List.of(site.run("--check", "-e", "word=" + SECRET), site.run("-e", "word=" + SECRET))) {
            assertThat(report.tasks()).hasSize(9);
            assertThat(report.toString()).doesNotContain(SECRET);
        }
    }

    @Test
    void aWarningDoesNotNameTheFileOfAHiddenInclude() {
        Site site = new Site(folder).play("a", """
                tasks:
                  - {command: "true", register: probe}
                  - {include_tasks: "{{ word }}.yml", no_log: true, when: probe.rc == 0}
                """);

        assertThat(site.run("--check", "-e", "word=" + SECRET).toString())
                .contains("the include at")
                .doesNotContain(SECRET);
    }

    @Test
    void aFaultInAHiddenTaskGivesOnlyItsPlace() {
        Site site = new Site(folder).play("a", """
                tasks:
                  - file: {path: file, state: "{{ word }}"}
                    no_log: true
                """);

        assertThatThrownBy(() -> site.validate("-e", "word=" + SECRET))
                .hasMessageContaining("site.yml:4")
                .hasMessageNotContaining(SECRET);
    }
}
