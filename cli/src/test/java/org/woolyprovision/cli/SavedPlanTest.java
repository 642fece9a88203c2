package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.cli.SiteFolder.Ran;

@Tag("slow")
class SavedPlanTest extends PlannedSite {

    @Test
    void aPlanRemembersItsFlagsAndIsAppliedOnceFromAnotherFolder() throws IOException {
        site.write("more.yml", "second: two").tasks("""
                - {copy: {dest: '{{ home }}/a', content: '{{ first }} {{ second }}'}, tags: [chosen]}
                - copy: {dest: '{{ home }}/b', content: b}
                """);
        assertThat(saved("-l", "gpu02", "-t", "chosen", "-e", "first=one", "-e", "@more.yml")
                        .lastLine())
                .startsWith("Saved: wooly-provision apply --plan ");

        expect(0, new SiteFolder(folder.resolve("gpu03")).run("apply", "--plan", "../p"));

        assertThat(read("gpu02/a")).isEqualTo("one two");
        assertThat(folder.resolve("gpu02/b")).doesNotExist();
        assertThat(folder.resolve("gpu01")).isEmptyDirectory();
        assertThat(refused()).contains("its changes have been made already");
    }

    @Test
    void flagsThatDifferFromThePlansAreRefusedAndTheSameOnesAreNot() throws IOException {
        site.tasks(MOTD);
        saved("-l", "gpu01", "-e", "word=hunter2");

        assertThat(refused("other.yml", "-l", "gpu02", "-t", "x", "-b", "-e", "word=swordfish"))
                .contains("--limit gpu01, not gpu02", "without --tags", "without --become", "PLAYBOOK", "-e is not as")
                .doesNotContain("hunter2", "swordfish");
        expect(0, apply("./site.yml", "-l", "gpu01", "-e", "word=hunter2", "-f", "1"));
    }

    @ParameterizedTest
    @CsvSource({
        "site.yml, has changed",
        "roles/web/tasks/main.yml, has changed",
        "roles/web/templates/page.j2, has changed",
        "roles/web/files/tree/leaf, has changed",
        "roles/web/files/tree/twig, is new",
        "roles/web/defaults/main.yml, is new",
        "undecided.j2, has changed",
        "inventory/hosts, has changed",
        "inventory/group_vars/all.yml, has changed",
        "inventory/host_vars/gpu01.yml, is new",
        "more.yml, has changed",
        "wooly-provision.toml, is new"
    })
    void evenACommentInAnInputMakesThePlanStale(String file, String how) throws IOException {
        site.write("roles/web/templates/page.j2", "page\n")
                .write("roles/web/files/tree/leaf", "leaf\n")
                .write("undecided.j2", "later\n")
                .write("more.yml", "a: b\n")
                .write("roles/web/tasks/main.yml", """
                        - template: {src: page.j2, dest: '{{ home }}/page'}
                        - copy: {src: tree, dest: '{{ home }}'}
                        """)
                .tasks("""
                        - import_role: {name: web}
                        - {command: 'true', register: ran}
                        - {template: {src: undecided.j2, dest: '{{ home }}/later'}, when: ran.rc == 0}
                        """);
        saved("-l", "gpu01", "-e", "@more.yml");

        site.write(file, (Files.exists(folder.resolve(file)) ? read(file) : "") + "# a comment\n");

        assertThat(refused()).contains("the plan is stale", file + " " + how);
    }

    @Test
    void aDeletedInputIsNamedInPlaceOfTheErrorThatItCauses() throws IOException {
        site.write("part.yml", MOTD).tasks("- import_tasks: part.yml");
        saved();
        Files.delete(folder.resolve("part.yml"));

        assertThat(refused()).contains("part.yml is gone");
    }

    @Test
    void anEditOnAHostIsNamedWhetherTheFileWasToBeOverwrittenOrWasInOrder() throws IOException {
        site.write("gpu01/motd", "old\n").write("gpu01/conf", "a=1\n").write("gpu02/conf", "a=1\n");
        site.tasks(MOTD + "- lineinfile: {path: '{{ home }}/conf', line: a=1}");
        saved();

        site.write("gpu01/motd", "edited\n").write("gpu02/conf", "a=1\nb=2\n").write("gpu02/motd", "hello\n");
        Files.setPosixFilePermissions(folder.resolve("gpu01/conf"), PosixFilePermissions.fromString("rwx------"));

        assertThat(refused())
                .contains(
                        "gpu01: " + folder + "/gpu01/motd has changed (content)",
                        "gpu02: " + folder + "/gpu02/conf has changed (content)",
                        "gpu01: " + folder + "/gpu01/conf has changed (mode)",
                        "gpu02: " + folder + "/gpu02/motd has been made");
    }

    @Test
    void whatThePlaybookOnlyLooksAtMayChangeUnlessThatChangesWhatItWouldDo() throws IOException {
        site.write("gpu01/log", "one\n").tasks("""
                - setup:
                - file: {path: '{{ home }}/log', mode: '0600'}
                - {stat: {path: '{{ home }}/flag'}, register: flag}
                - {name: Follow the flag, copy: {dest: '{{ home }}/extra', content: x}, when: flag.stat.exists}
                """);
        saved("-l", "gpu01");

        site.write("gpu01/flag", "");
        assertThat(refused()).contains("gpu01: \"Follow the flag\" would now change " + folder + "/gpu01/extra");

        Files.delete(folder.resolve("gpu01/flag"));
        site.write("gpu01/log", "one\ntwo\n");
        expect(0, apply());
    }

    @Test
    void aChangeThatOnlyTheRealRunAsksForIsRefused() throws IOException {
        // A validator runs only in the real run, so it can play the admin who edits a file after the check.
        site.write("gpu02/motd", "old\n");
        site.write("site.yml", """
                - hosts: gpu02
                  gather_facts: false
                  tasks:
                    - copy: {dest: '{{ home }}/first', content: x, validate: 'cp %s HERE/gpu02/motd'}
                    - {name: Drop what was read ahead, wait_for: {path: HERE/gpu02/first}}
                """ + MOTD.indent(4));
        saved();

        assertThat(expect(1, apply()).out()).contains("did not change " + folder + "/gpu02/motd", "does not hold");
        assertThat(read("gpu02/motd")).isEqualTo("x");
    }

    @Test
    void stepsThatADryRunCannotSettleAreListedAndDoWhatTheyFindNeeded() throws IOException {
        site.write("gpu01/motd", "hello\n").write("site.yml", """
                - hosts: gpu01
                  gather_facts: false
                  tasks:
                    - {name: Meddle, shell: 'echo spoilt >{{ home }}/motd; echo 42', register: ran}
                    - {name: Keep the answer, copy: {dest: '{{ home }}/answer', content: '{{ ran.stdout }}'}}
                    - {name: Write the motd, copy: {dest: '{{ home }}/motd', content: "hello\\n"}, notify: Note it}
                  handlers:
                    - {name: Note it, copy: {dest: '{{ home }}/noted', content: x}}
                """);

        assertThat(saved().out())
                .containsSubsequence("OPEN STEPS", "not checked", "gpu01: Meddle", "decided at apply")
                .containsSubsequence(
                        "gpu01: Keep the answer", "provisional", "gpu01: Write the motd", "gpu01: Note it");
        Ran file = new Ran(0, read("p"), "");
        assertThat(List.of(0, 1, 2, 3))
                .map(step -> file.json("steps." + step + ".status"))
                .containsExactly("not_checked", "decided_at_apply", "provisional", "provisional");

        expect(0, apply());
        assertThat(read("gpu01/answer") + read("gpu01/motd") + read("gpu01/noted"))
                .isEqualTo("42hello\nx");
    }

    @Test
    void aRescueIsListedAndRunsWhenItsBlockFails() throws IOException {
        site.tasks("""
                - block:
                    - copy: {dest: '{{ home }}/new', content: x, validate: 'false %s'}
                  rescue:
                    - {name: Fall back, copy: {dest: '{{ home }}/fallback', content: x}}
                """);
        assertThat(saved().out()).containsSubsequence("it runs if its block fails", "gpu[01-02]: Fall back");

        expect(0, apply());
        assertThat(folder.resolve("gpu02/fallback")).exists();
    }

    @Test
    void hostsThatEditOneFileMayComeInAnyOrder() throws IOException {
        site.write("inventory/hosts", "[nodes]\ngpu[01:03]\n").tasks("""
                - name: Sign the list
                  lineinfile: {path: HERE/list, line: '{{ inventory_hostname }}', create: true}
                  delegate_to: gpu01
                """);
        assertThat(saved().out()).containsSubsequence("several hosts edit one file", "gpu[01-03]: Sign the list");

        expect(0, apply());
        assertThat(read("list").lines()).containsExactlyInAnyOrder("gpu01", "gpu02", "gpu03");
    }

    @Test
    void aTaskThatFailsNowRefusesThePlanBeforeAnEarlierOneChangesAnything() throws IOException {
        site.tasks(MOTD + """
                - {stat: {path: HERE/stop}, register: stop}
                - {name: Look, fail: {msg: not today}, when: stop.stat.exists}
                """);
        saved();
        site.write("stop", "");

        assertThat(refused()).contains("gpu[01-02]: \"Look\" fails now: not today");
    }

    @Test
    void checkShowsASavedPlanAgainAndJsonNamesTheFileAndItsSteps() throws IOException {
        site.tasks(MOTD);
        Ran plan = saved("--format", "json");
        assertThat(plan.json("plan.file").toString()).endsWith("p");
        assertThat(plan.json("plan.steps.0.hosts")).isEqualTo(List.of("gpu01", "gpu02"));

        assertThat(expect(0, apply("--check")).out()).contains("PLAY Test (gpu[01-02])", "+hello");
        assertThat(folder.resolve("gpu01")).isEmptyDirectory();
        assertThat(apply("--format", "json").json("run.dry_run")).isEqualTo(false);
        assertThat(apply("--format", "json").json("errors.0.summary").toString())
                .contains("stale");
    }

    @Test
    void aFolderThatHasFilledSinceThePlanIsNotRemoved() throws IOException {
        Files.createDirectory(folder.resolve("gpu01/old"));
        site.tasks("- file: {path: '{{ home }}/old', state: absent}");
        saved();
        site.write("gpu01/old/results", "precious");

        assertThat(refused()).contains("gpu01/old");
    }

    @Test
    void aTaskThatADryRunLeavesOutIsDecidedAtApply() throws IOException {
        site.tasks("- {name: Later, copy: {dest: '{{ home }}/a', content: a}, when: not ansible_check_mode}");

        assertThat(saved().out()).containsSubsequence("OPEN STEPS", "Later");
        expect(0, apply());
        assertThat(read("gpu01/a")).isEqualTo("a");
    }
}
