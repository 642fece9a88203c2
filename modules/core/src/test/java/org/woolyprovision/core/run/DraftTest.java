package org.woolyprovision.core.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.woolyprovision.core.run.Site.steps;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.report.RunReport;

class DraftTest {
    @TempDir
    Path folder;

    @Test
    void aDraftIsSeenOnlyByThoseWhoAskAndIsNeverWritten() {
        Site site = new Site(folder).play("a", """
                tasks:
                  - vars: {provision_draft: ["{{ work }}/theirs"]}
                    block:
                      - {name: one, lineinfile: {path: "{{ work }}/theirs", line: one}, notify: never}
                      - {name: two, lineinfile: {path: "{{ work }}/theirs", line: two}}
                      - {name: ours, copy: {dest: "{{ work }}/ours", content: x, mode: "0644"}}
                  - {name: drafted, slurp: {src: "{{ work }}/theirs"}, register: draft, vars: {provision_draft: []}}
                  - {name: real, slurp: {src: "{{ work }}/theirs"}, register: real}
                  - name: both
                    assert: {that: ["(draft.content | b64decode).split() == ['zero', 'one', 'two']",
                                    "(real.content | b64decode).split() == ['zero']"]}
                  - {name: left, defer: {msg: later}}
                handlers:
                  - {name: never, fail: {}}
                """);
        site.write("theirs", "zero\n");

        RunReport plan = site.run("--check");

        assertThat(steps(site.run(), "a"))
                .isEqualTo(steps(plan, "a"))
                .containsExactly(
                        "one OK", "two OK", "ours CHANGED", "drafted OK", "real OK", "both OK", "left DEFERRED");
        assertThat(site.path("theirs")).hasContent("zero");
    }

    @Test
    void aValueThatNamesNoFilesIsRefused() {
        RunReport report = new Site(folder).play("a", """
                tasks:
                  - {name: write, copy: {dest: "{{ own }}", content: x}, vars: {provision_draft: [relative]}}
                """).run();

        assertThat(steps(report, "a")).containsExactly("write FAILED");
        assertThat(folder.resolve("a")).doesNotExist();
    }
}
