package org.woolyprovision.core.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.woolyprovision.core.run.Site.steps;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.TaskReport;

class OwedHandlersTest {
    private static final String WRITE_THEN_RESTART = """
            tasks:
              - name: write
                copy: {dest: "{{ own }}", content: text}
                notify: restart
                tags: [config]
              - {name: stumble, fail: {}, when: stumble is defined}
              - {meta: end_host, when: leave is defined}
              - meta: flush_handlers
              - {name: later, debug: {}, tags: [always]}
            handlers:
              - name: restart
                shell: exit {{ code | default(0) }}
            """;

    @TempDir
    Path folder;

    private Site site;

    @BeforeEach
    void makeSite() {
        site = new Site(folder).play("a", WRITE_THEN_RESTART);
    }

    @Test
    void aHandlerIsOnDiskBeforeTheChangeAndGoneAfterItHasRun() throws IOException {
        site.play("a", """
                tasks:
                  - {name: change, command: "grep -q restart {{ provision_state_dir }}/owed.json", notify: restart}
                handlers:
                  - {name: restart, command: "grep -q restart {{ provision_state_dir }}/owed.json"}
                """);

        assertThat(steps(site.run(), "a")).containsExactly("change CHANGED", "restart CHANGED");
        assertThat(site.owed("a")).isEmpty();
    }

    @Test
    void aDebtIsFoundWhicheverOfAHostsConnectionsIsOpenedFirst() throws IOException {
        Files.createDirectory(site.path("plays"));
        site.write("plays/first.yml", "- {hosts: a, gather_facts: false, tasks: [{ping: {}, when: code is defined}]}");
        site.playbook("- import_playbook: plays/first.yml\n- hosts: a\n  gather_facts: false\n"
                + WRITE_THEN_RESTART.indent(2));

        assertThat(steps(site.run("-e", "code=1"), "a")).endsWith("restart FAILED");
        assertThat(steps(site.run(), "a")).contains("write OK", "restart CHANGED");
        assertThat(site.owed("a")).isEmpty();
    }

    @Test
    void aHandlerThatFailsIsMadeByTheNextRunAtItsOwnFlush() throws IOException {
        assertThat(steps(site.run("-e", "code=1"), "a")).endsWith("restart FAILED");
        assertThat(site.owed("a")).containsExactly("restart");

        assertThat(steps(site.run(), "a"))
                .containsExactly("write OK", "stumble SKIPPED", "restart CHANGED", "later OK");
        assertThat(steps(site.run(), "a")).containsExactly("write OK", "stumble SKIPPED", "later OK");
    }

    @Test
    void aDebtKeepsItsPlaceBeforeAHandlerThatAnotherHostIsToldToRun() {
        site.play("a,b", """
                tasks:
                  - {command: "true", notify: first, when: "inventory_hostname == 'a' and code is defined"}
                  - {command: "true", notify: second, when: "inventory_hostname == 'b'"}
                handlers:
                  - {name: first, shell: "exit {{ code | default(0) }}"}
                  - {name: second, command: "true"}
                """).run("-e", "code=1");

        assertThat(site.run().tasks().stream().filter(TaskReport::handler).map(TaskReport::name))
                .containsExactly("first", "second");
    }

    @Test
    void aDryRunShowsWhatIsOwedAndSettlesNothing() throws IOException {
        site.run("-e", "stumble=yes");

        assertThat(steps(site.run("--check"), "a")).contains("restart DEFERRED");
        assertThat(site.owed("a")).containsExactly("restart");
    }

    @Test
    void tagsThatLeaveThePlayOutLeaveItsDebtsAlone() throws IOException {
        site.run("-e", "stumble=yes");

        assertThat(steps(site.run("--tags", "other"), "a")).containsExactly("later OK");
        assertThat(steps(site.run("--tags", "config"), "a")).containsExactly("write OK", "later OK", "restart CHANGED");
    }

    @Test
    void aHandlerThatAHostNeverReachesIsReportedAndStaysOwed() throws IOException {
        assertThat(site.run("-e", "leave=yes").warnings())
                .containsExactly("the handler \"restart\" is not reached on a, and stays owed to the next run");
        assertThat(site.owed("a")).containsExactly("restart");
    }

    @Test
    void aHandlerStaysOwedWhenTheConnectionDiesDuringTheChange() throws IOException {
        // Kills its own ancestors below this program, which are the shells of the connection. Elsewhere it kills none.
        site.write("die.sh", """
                process=$$
                while parent=$(sed -n 's/^PPid:\\s*//p' "/proc/$process/status") && [ "$parent" != "$1" ]; do
                    [ "$parent" -gt 1 ] || exit 1
                    line="$parent $line"
                    process=$parent
                done
                kill -9 $line
                """);
        site.play("a", """
                tasks:
                  - {name: change, command: "sh {{ work }}/die.sh {{ program }}", notify: restart}
                handlers:
                  - {name: restart, debug: {}}
                """);

        assertThat(steps(site.run("-e", "program=" + ProcessHandle.current().pid()), "a"))
                .containsExactly("change UNREACHABLE");
        assertThat(site.owed("a")).containsExactly("restart");
    }

    @Test
    void aChangeThatDidNotHappenOwesNothingButHalfALoopDoes() throws IOException {
        site.play("a", """
                ignore_errors: true
                tasks:
                  - {command: "true", changed_when: false, notify: unchanged}
                  - {copy: {dest: "{{ own }}", content: text, validate: "false %s"}, notify: refused}
                  - {copy: {dest: "{{ item }}", content: text}, loop: ["{{ own }}", "{{ own }}.absent/file"], notify: half}
                handlers:
                  - {name: unchanged, debug: {}}
                  - {name: refused, debug: {}}
                  - {name: half, debug: {}}
                """);

        assertThat(site.run().tasks()).noneMatch(TaskReport::handler);
        assertThat(site.owed("a")).containsExactly("half");
    }

    @Test
    void handlersThatOnlyShareANameDoNotSettleEachOther() {
        site.playbook("""
                - hosts: a
                  gather_facts: false
                  tasks: [{name: first, debug: {}, notify: restart}]
                  handlers: [{name: restart, debug: {}}]
                - hosts: a
                  gather_facts: false
                  tasks: [{name: second, copy: {dest: "{{ own }}", content: text}, notify: restart}]
                  handlers: [{name: restart, shell: "exit {{ code }}"}]
                """);
        site.run("-e", "code=1");

        assertThat(steps(site.run("-e", "code=0"), "a")).containsExactly("first OK", "second OK", "restart CHANGED");
    }

    @Test
    void oweAsksForAHandlerOfALaterPlay() throws IOException {
        site.playbook("""
                - hosts: pair
                  gather_facts: false
                  tasks: [{name: ask, owe: {handler: prove}, when: colour == 'red'}]
                - hosts: pair
                  gather_facts: false
                  tasks: [{name: task, debug: {}}]
                  handlers: [{name: prove, command: "grep -q prove {{ provision_state_dir }}/owed.json"}]
                """);
        RunReport report = site.run();

        assertThat(steps(report, "a")).containsExactly("ask OK", "task OK", "prove CHANGED");
        assertThat(steps(report, "b")).containsExactly("ask SKIPPED", "task OK");
        assertThat(site.owed("a")).isEmpty();
    }

    @Test
    void theLastFlushGoesBackForAHandlerThatALaterOneNotifies() throws IOException {
        site.play("a", """
                post_tasks:
                  - {name: task, debug: {}, changed_when: true, notify: late}
                handlers:
                  - {name: early, debug: {}}
                  - {name: late, debug: {}, changed_when: true, notify: early}
                """);

        assertThat(steps(site.run(), "a")).containsExactly("task CHANGED", "late CHANGED", "early OK");
        assertThat(site.owed("a")).isEmpty();
    }

    @Test
    void aHandlerThatIsDeferredStaysOwed() throws IOException {
        site.play("a", """
                tasks:
                  - {name: write, copy: {dest: "{{ own }}", content: text}, notify: restart}
                handlers:
                  - {name: restart, busy: {}}
                """);

        assertThat(steps(site.run(), "a")).containsExactly("write CHANGED", "restart DEFERRED");
        assertThat(site.owed("a")).containsExactly("restart");
    }
}
