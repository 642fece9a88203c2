package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.cli.SiteFolder.Ran;

class RollbackTest extends RollbackFixture {
    @Test
    void everyKindOfChangeGoesBackByteForByteAndTheRollbackItselfCanBeTakenBack() throws Exception {
        sh(
                "printf 'x\\0\\377' >binary; setfacl -m u:1234:r binary; mkdir -p tree/in; echo leaf >tree/in/leaf; ln -s conf link; echo 1 >\"it's \\$(odd)\"; touch -d 2001-01-01 conf binary");
        String before = everything();
        site.tasks(EDIT + """
            - lineinfile: {path: '{{ home }}/conf', line: more}
            - copy: {dest: '{{ home }}/binary', content: text, mode: '0600'}
            - file: {path: '{{ home }}/tree/in/leaf', state: absent}
            - file: {path: '{{ home }}/new/deep', state: directory}
            - copy: {dest: '{{ home }}/new/deep/file', content: new}
            - file: {path: '{{ home }}/link', src: binary, state: link}
            - file: {path: "{{ home }}/it's $(odd)", mode: '0604'}
            """);
        apply();
        String after = everything();

        assertThat(expect(0, "rollback", "--check", "--diff").out()).contains("-port 2\n    +port 1", "-more");
        assertThat(everything()).isEqualTo(after);
        Files.delete(folder.resolve("site.yml"));
        String rollback = (String) expect(0, "rollback", "--format=json").json("run.id");
        assertThat(everything()).isEqualTo(before);
        assertThat(expect(0, "rollback").lastLine()).startsWith("Nothing to do");

        expect(0, "rollback", rollback);
        assertThat(everything()).isEqualTo(after);
        expect(0, "rollback");
        assertThat(everything()).isEqualTo(before);
    }

    @Test
    void aRemovedFolderComesBackWithAllItHeld() throws Exception {
        sh("mkdir -p -m 750 tree/in; echo leaf >tree/in/leaf; ln -s nowhere tree/link");
        String before = everything();
        site.tasks("""
    - lineinfile: {path: '{{ home }}/tree/in/leaf', line: more}
    - file: {path: '{{ home }}/tree', state: absent}
    - copy: {dest: '{{ home }}/tree', content: a file}
    """);
        apply();

        expect(0, "rollback");
        assertThat(everything()).isEqualTo(before);
    }

    @Test
    void aLaterEditStaysWhereItMerges() throws Exception {
        site.tasks(EDIT);
        apply();
        sh("sed -i s/^b/theirs/ conf; echo last >>conf; chmod 640 conf");

        assertThat(expect(0, "rollback").out()).contains("that edit stays");
        assertThat(sh("cat conf; stat -c %a conf")).isEqualTo("a\nport 1\ntheirs\nc\nlast\n640\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sed -i 's/port 2/port 3/' conf",
                "rm conf",
                "echo mine >>made",
                "chmod 604 conf",
                "rm conf; mkdir conf"
            })
    void aClashStopsAllOfItUnlessItIsForced(String edit) throws Exception {
        String before = everything();
        site.tasks(EDIT + """
            - file: {path: '{{ home }}/conf', mode: '0600'}
            - copy: {dest: '{{ home }}/made', content: "new\\n"}
            - copy: {dest: '{{ home }}/last', content: new}
            """);
        apply();
        sh(edit);
        String edited = everything();

        assertThat(expect(1, "rollback").out()).contains("--force", "nothing was taken back");
        assertThat(everything()).isEqualTo(edited);
        expect(0, "rollback", "--force");
        assertThat(everything()).isEqualTo(before);
    }

    @Test
    void aFolderThatHasComeToHoldSomeonesFileStaysEvenWhenForced() throws Exception {
        site.tasks("- file: {path: '{{ home }}/data', state: directory}");
        apply();
        sh("echo results >data/theirs");

        assertThat(expect(0, "rollback", "--force").out()).contains("data stays");
        assertThat(home.resolve("data/theirs")).hasContent("results");
    }

    @Test
    void aLinkInThePlaceOfAFolderIsNotFollowed() throws Exception {
        sh("mkdir in other; echo new >other/file");
        site.tasks("- copy: {dest: '{{ home }}/in/file', content: \"new\\n\"}");
        apply();
        sh("rm -r in; ln -s other in");

        assertThat(expect(1, "rollback", "--force").out()).contains("through a link");
        assertThat(home.resolve("other/file")).exists();
    }

    @Test
    void handlersRunAgainAfterTheirPlayAndBeforeEarlierPlaysAreUndone() throws Exception {
        site.write("site.yml", """
            - hosts: all
              gather_facts: false
              tasks:
                - copy: {dest: '{{ home }}/prolog', content: "prolog\\n"}
            - hosts: all
              gather_facts: false
              tasks:
                - {lineinfile: {path: '{{ home }}/conf', regexp: '^port', line: 'port 2'}, notify: Reload}
                - {name: Raw, command: 'touch {{ home }}.raw'}
              handlers:
                - name: Reload
                  shell: 'echo $WORD {{ given }} $(grep port conf) $(cat prolog) >>../reloads'
                  args: {chdir: '{{ home }}'}
                  environment: {WORD: '{{ "{{" }} 1 }}'}
            """);
        apply("-e", "given=once");

        Ran ran = expect(0, "rollback", "--format=json");
        assertThat(folder.resolve("reloads")).hasContent("{{ 1 }} once port 2 prolog\n{{ 1 }} once port 1 prolog\n");
        assertThat(home.resolve("prolog")).doesNotExist();
        assertThat(ran.json("rollback.not_undone"))
                .isEqualTo(List.of(Map.of("host", "gpu01", "task", "Raw", "command", "touch " + home + ".raw")));
        assertThat(folder.resolve("state/gpu01/owed.json")).doesNotExist();
    }

    @Test
    void aHandlerThatTheRunNeverReachedIsRunToo() throws Exception {
        play(EDIT.replace("}}\n", "}, notify: Reload}\n") + "- fail:", RELOAD);
        expect(1, "apply", "site.yml");

        expect(0, "rollback");
        assertThat(folder.resolve("gpu01.reloads")).hasContent(CONF);
    }

    @Test
    void aRollbackThatStopsAtAFailingReloadGoesOnFromThere() throws Exception {
        play(
                EDIT.replace("}}\n", "}, notify: Reload}\n"),
                RELOAD.replace("'cat", "'test ! -e {{ home }}.broken && cat"));
        String id = apply();
        sh("rm ../gpu01.reloads; touch ../gpu01.broken");

        expect(1, "rollback");
        assertThat(expect(0, "history").out()).contains(id + "  partly rolled back");
        assertThat(folder.resolve("state/gpu01/owed.json")).content().contains("Reload");
        sh("rm ../gpu01.broken");
        expect(0, "rollback");
        assertThat(folder.resolve("gpu01.reloads")).hasContent(CONF);
        assertThat(folder.resolve("state/gpu01/owed.json")).doesNotExist();
    }

    @Test
    void aLimitTakesBackOnlyItsHostsAndNeedsTheOneThatReloadsForAll() throws Exception {
        site.withHosts().write("gpu02/conf", CONF).write("gpu03/conf", CONF);
        play(EDIT.replace("}}\n", "}, notify: Reload}\n"), """
              handlers:
                - {name: Reload, shell: 'echo reload >>HERE/reloads', run_once: true, delegate_to: gpu03}
            """);
        apply();
        assertThat(sh("grep -rl 'echo reload' ../state")).doesNotContain("gpu01", "gpu02");

        assertThat(expect(4, "rollback", "-l", "gpu02").err()).contains("add gpu03 to --limit");
        expect(0, "rollback", "-l", "gpu02,gpu03");
        assertThat(sh("grep -h port ../gpu0?/conf")).isEqualTo("port 2\nport 1\nport 1\n");
        expect(0, "rollback");
        assertThat(sh("grep -h port ../gpu0?/conf; cat ../reloads"))
                .isEqualTo("port 1\n".repeat(3) + "reload\n".repeat(3));
    }

    @Test
    void anAclThatWasAddedSinceStays() throws Exception {
        site.tasks(EDIT);
        apply();
        sh("setfacl -m u:1234:- conf");

        expect(0, "rollback");
        assertThat(sh("cat conf; getfacl -n conf")).contains(CONF, "user:1234:---");
    }

    @Test
    void aPlayThatOnlyRestartsDoesSoAgainAfterThePlayBeforeIt() throws Exception {
        play(EDIT, """
            - hosts: all
              gather_facts: false
              tasks:
                - {debug: , changed_when: true, notify: Reload}
            """ + RELOAD);
        apply();

        expect(0, "rollback");
        assertThat(folder.resolve("gpu01.reloads")).content().endsWith("port 2\nb\nc\n" + CONF);
    }

    @ParameterizedTest
    @CsvSource({"gpu02, --limit=gpu01", "localhost, --forks=2"})
    void whatAHostDelegatedGoesBackWithIt(String delegate, String flag) throws Exception {
        site.write("inventory/hosts", "gpu01\ngpu02\n")
                .tasks("- {copy: {dest: '{{ home }}/own', content: new}, when: own is defined}\n"
                        + "- {copy: {dest: 'HERE/delegated', content: new}, delegate_to: " + delegate + "}");
        apply(flag, "-e", delegate.equals("gpu02") ? "own=1" : "other=1");

        expect(0, "rollback", flag);
        assertThat(folder.resolve("delegated")).doesNotExist();
    }

    @Test
    void aHandlerWhoseProgramWentWithTheRunDoesNotStopItsRollback() throws Exception {
        play(
                "- {copy: {dest: '{{ home }}/reload', content: '#!/bin/sh', mode: '0755'}, notify: Reload}",
                "  handlers: [{name: Reload, command: '{{ home }}/reload'}]\n");
        apply();

        assertThat(expect(0, "rollback").out()).contains("failed, and ignored");
    }

    @Test
    void aRunOfNothingButRawCommandsIsNotCalledRolledBack() throws Exception {
        site.tasks(EDIT + "- command: 'true'");
        String first = apply();
        apply();

        assertThat(expect(0, "rollback").lastLine())
                .startsWith("Nothing to undo")
                .contains("run rollback " + first);
    }

    @Test
    void noHostReloadsAfterTheReloadForAllHasFailed() throws Exception {
        site.write("inventory/hosts", "gpu01\ngpu02\n").write("gpu02/conf", CONF);
        play(
                EDIT.replace("}}\n", "}, notify: [Centre, Reload]}\n"),
                RELOAD.replace(
                        "handlers:\n",
                        "handlers:\n    - {name: Centre, command: test ! -e HERE/broken, run_once: true, delegate_to: gpu02}\n"));
        apply();
        sh("rm ../gpu01.reloads; touch ../broken");

        expect(1, "rollback");
        assertThat(folder.resolve("gpu01.reloads")).doesNotExist();
    }
}
