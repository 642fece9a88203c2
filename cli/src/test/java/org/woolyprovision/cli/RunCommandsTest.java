package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.cli.SiteFolder.Ran;

@Tag("slow")
class RunCommandsTest {
    private static final String WRITE = """
            - name: Write
              copy: {dest: "HERE/shared.conf", content: "one\\n"}
            """;

    @TempDir
    Path folder;

    private SiteFolder site;

    @BeforeEach
    void makeSite() throws IOException {
        site = new SiteFolder(folder).withHosts();
    }

    @Test
    void planApplyAndDriftTellOneStory() throws IOException {
        site.tasks(WRITE + "- debug: {msg: hello}");
        Ran plan = site.run("plan", "site.yml", "-l", "gpu01");
        assertThat(plan.exit()).isZero();
        assertThat(plan.out())
                .contains("create " + folder + "/shared.conf")
                .containsOnlyOnce("    +one\n")
                .doesNotContain("hello");
        assertThat(site.run("apply", "-CD", "site.yml", "-l", "gpu01")).isEqualTo(plan);
        assertThat(site.run("apply", "--check", "site.yml").out())
                .contains("create ")
                .doesNotContain("+one");
        assertThat(folder.resolve("shared.conf")).doesNotExist();
        assertThat(folder.resolve("state")).doesNotExist();

        Ran apply = site.run("apply", "site.yml", "--diff", "-l", "gpu01");
        assertThat(apply.exit()).isZero();
        assertThat(apply.out()).contains("gpu01: created", "    +one\n", "gpu01: hello");
        assertThat(apply.lastLine()).endsWith("1 change made on gpu01.");

        assertThat(site.run("apply", "site.yml").out())
                .doesNotContain("TASK Write")
                .endsWith("nothing needed changing on gpu[01-03].\n");
        assertThat(site.run("-v", "apply", "site.yml").out()).contains("TASK Write\ngpu[01-03]: ok\n");
        assertThat(site.run("drift", "site.yml").exit()).isZero();

        site.write("shared.conf", "two\n");
        Ran drift = site.run("drift", "site.yml", "-l", "gpu02");
        assertThat(drift.exit()).isEqualTo(2);
        assertThat(drift.out())
                .contains("MEDIUM gpu02: ", "    -two\n    +one\n")
                .doesNotContain("hello");
    }

    @Test
    void aRunOnNoHostIsBadInput() throws IOException {
        site.write("site.yml", "- {hosts: gpu01, tasks: []}").write("misspelt.yml", "- {hosts: nods, tasks: []}");

        assertThat(List.of(site.run("validate", "misspelt.yml"), site.run("drift", "site.yml", "-l", "gpu02")))
                .allSatisfy(ran -> {
                    assertThat(ran.err()).contains("no play has a host");
                    assertThat(ran.exit()).isEqualTo(4);
                });
    }

    @Test
    void theLoginFlagsDefineAnsiblesVariables() throws IOException {
        site.tasks("- debug: {msg: '{{ ansible_user }} by {{ ansible_connection }}'}");

        assertThat(site.run("apply", "site.yml", "-i", "one,", "-u", "ann", "-c", "local")
                        .out())
                .contains("ann by local");
    }

    @Test
    void aVariableThatOnlyAnsibleSetsIsRefusedAsSuch() throws IOException {
        Ran ran = site.tasks("- debug: {msg: '{{ ansible_playbook_python }}'}").run("validate", "site.yml");

        assertThat(ran.err()).contains("\"ansible_playbook_python\": Ansible sets it, and we do not");
        assertThat(ran.exit()).isEqualTo(4);
    }

    @Test
    void aPatternThatRepeatsAGroupMatchesALongLine() throws IOException {
        site.write("long", "ab".repeat(100_000) + "c\n")
                .tasks("- lineinfile: {path: long, regexp: '^(a|b)*c', line: c}");

        assertThat(site.run("plan", "site.yml", "-l", "gpu01").out()).contains("-abab", "+c");
    }

    @Test
    void jsonHoldsTheRunWithLikeHostsTogether() throws IOException {
        site.tasks(WRITE + "- debug: {msg: \"\\e[2J \\u202e é\"}");
        Ran plan = site.run("--format", "json", "plan", "site.yml", "-l", "gpu01");
        assertThat(plan.json("format_version")).isEqualTo(1);
        assertThat(plan.json("command")).isEqualTo("plan");
        assertThat(plan.json("run.dry_run")).isEqualTo(true);
        assertThat(plan.json("run.hosts.gpu01.changed")).isEqualTo(1);
        assertThat(plan.json("run.tasks.0.source.line")).isEqualTo(5);
        assertThat(plan.json("run.tasks.0.results.0.changes.0.action")).isEqualTo("create");
        assertThat(plan.json("run.tasks.0.results.0.changes.0.diff")).asString().endsWith("+one\n");

        Ran drift = site.run("drift", "site.yml", "--format", "json");
        assertThat(drift.json("outcome")).isEqualTo("drift");
        assertThat(drift.json("exit_code")).isEqualTo(drift.exit()).isEqualTo(2);
        assertThat(drift.json("run.tasks.1.results.0.hosts")).isEqualTo(List.of("gpu01", "gpu02", "gpu03"));
        assertThat(drift.json("run.tasks.1.results.0.message")).isEqualTo("\033[2J \u202e é");
        assertThat(drift.out()).isASCII();

        Ran apply = site.run("apply", "site.yml", "-l", "gpu01", "--format", "json");
        assertThat(apply.json("run.tasks.0.results.0.changes.0.diff")).isNull();
    }

    @Test
    void tagsAndExtraVariablesReachTheRun() throws IOException {
        site.write("more.yml", "second: from a file\n").tasks("""
                - {debug: {msg: "a {{ first }}"}, tags: a}
                - {debug: {msg: "b {{ second }}"}, tags: b}
                - {debug: {msg: not c}, tags: [b, c]}
                - {debug: {msg: not d}}
                """);
        Ran ran = site.run(
                "apply",
                "site.yml",
                "-t",
                "a, b",
                "--skip-tags=c",
                "-e",
                "first=1,2",
                "-e",
                "@" + folder + "/more.yml",
                "-f1");
        assertThat(ran.out()).contains(": a 1,2", ": b from a file").doesNotContain("not c", "not d");
    }

    @Test
    void aRawCommandIsNotCheckedAndNoDrift() throws IOException {
        site.tasks("""
                - {command: echo yes, register: answer}
                - {debug: {msg: it was}, when: answer.stdout == "yes"}
                """);
        assertThat(site.run("plan", "site.yml").out())
                .contains("gpu[01-03]: not checked", "gpu[01-03]: decided at apply");
        Ran drift = site.run("drift", "site.yml");
        assertThat(drift.exit()).isZero();
        assertThat(drift.lastLine()).startsWith("No drift").contains("2 tasks not checked");
    }

    @Test
    void aFailureExitsOneUnlessItIsIgnoredOrRescued() throws IOException {
        site.tasks("""
                - {fail: {msg: first}, ignore_errors: true}
                - {block: [fail: {msg: second}], rescue: [debug: {msg: mended}]}
                - {fail: {msg: third}, when: inventory_hostname == "gpu02"}
                """);
        assertThat(site.run("apply", "site.yml", "-l", "gpu01").exit()).isZero();
        Ran ran = site.run("apply", "site.yml");
        assertThat(ran.exit()).isEqualTo(1);
        assertThat(ran.out()).contains("gpu[01-03]: rescued: second", "\ngpu02: third\n");
        assertThat(ran.lastLine()).startsWith("Failed: gpu02 failed.");
    }

    @Test
    void loadErrorsComeTogetherAndNothingIsWritten() throws IOException {
        site.tasks(WRITE + "- cpoy: {dest: /x}\n- copy: {dest: HERE/x, content: x, onwer: root}");
        Ran ran = site.run("apply", "site.yml", "-i", "missing");
        assertThat(ran.exit()).isEqualTo(4);
        assertThat(ran.err()).contains("site.yml:7:7", "did you mean \"copy\"?", "did you mean \"owner\"?", "missing");
        assertThat(folder.resolve("shared.conf")).doesNotExist();
    }

    @Test
    void aMissingLicenceIsFoundWithoutAHost() throws IOException {
        site.write("site.yml", "- import_playbook: wooly.provision.site")
                .write("hosts", "[slurm_controller]\nctl\n[wooly_nodes]\ngpu01\n");
        Ran ran = site.run("validate", "site.yml", "-i", "hosts", "-e", "wooly_license_file=lost.json");
        assertThat(ran.exit()).isEqualTo(4);
        assertThat(ran.err()).contains("lost.json");
    }

    @Test
    void verifyRunsOnlyTheBundledPlays() throws IOException {
        site.write("site.yml", """
                - {hosts: all, gather_facts: false, tags: always, tasks: [copy: {dest: "{{ home }}/a", content: a}]}
                - import_playbook: wooly.provision.site
                """);
        Ran ran = site.run("verify");
        assertThat(ran.exit()).isEqualTo(4);
        assertThat(ran.err()).contains("wooly_nodes");
        assertThat(folder.resolve("gpu01")).isEmptyDirectory();

        Files.delete(folder.resolve("site.yml"));
        assertThat(site.run("verify").err())
                .as("the bundled playbook stands in")
                .isEqualTo(ran.err());
    }

    @Test
    void brokenYamlIsLocated() throws IOException {
        site.tasks("- debug: {msg: \"open}");
        Ran ran = site.run("validate", "site.yml", "--format", "json");
        assertThat(ran.exit()).isEqualTo(4);
        assertThat(ran.json("errors.0.source.file")).asString().endsWith("site.yml");
        assertThat(ran.err()).startsWith("error: ");
    }

    @Test
    void anUndefinedVariableIsReportedOnceBeforeAnyChange() throws IOException {
        site.tasks(WRITE + "- debug: {msg: \"{{ hmoe }}\"}");
        Ran ran = site.run("apply", "site.yml");
        assertThat(ran.exit()).isEqualTo(4);
        assertThat(ran.all()).containsOnlyOnce("error: ").contains("hmoe", "site.yml:7:");
        assertThat(folder.resolve("shared.conf")).doesNotExist();
    }

    @Test
    void badInputThatOnlyAHostRevealsExitsFourUntilSomethingHasChanged() throws IOException {
        site.tasks("""
                - {copy: {dest: "{{ home }}/a", content: a}, tags: write}
                - {stat: {path: "{{ home }}"}, register: found}
                - {debug: {msg: "{{ found.stat.exsits }}"}}
                """);
        Ran untouched = site.run("apply", "site.yml", "--skip-tags", "write");
        assertThat(untouched.exit()).isEqualTo(4);
        assertThat(untouched.all()).containsOnlyOnce("error: ");
        assertThat(site.run("apply", "site.yml").exit()).isEqualTo(1);
    }

    @Test
    void anUnreachableHostLeavesTheRunIncompleteAndDriftOutranksIt() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 5, InetAddress.getByName("127.0.0.1"))) {
            Thread hangingUp = new Thread(() -> hangUpOn(server));
            hangingUp.start();
            site.write(
                    "inventory/host_vars/gpu03.yml",
                    "{ansible_connection: ssh, ansible_ssh_args: -Fnone, ansible_host: 127.0.0.1, ansible_port: %d}"
                            .formatted(server.getLocalPort()));
            site.tasks("- copy: {dest: '{{ home }}/a', content: a}");
            assertThat(site.run("drift", "site.yml").exit()).isEqualTo(2);
            Ran ran = site.run("apply", "site.yml");
            assertThat(ran.exit()).isEqualTo(3);
            assertThat(ran.lastLine())
                    .startsWith("Incomplete: gpu03 could not be reached. 2 changes made on gpu[01-02].");
        }
    }

    private static void hangUpOn(ServerSocket server) {
        try {
            while (true) {
                server.accept().close();
            }
        } catch (IOException closed) {
            assertThat(server.isClosed()).isTrue();
        }
    }

    @Test
    void aRefusedSudoFailsAndItsPasswordStaysHidden() throws IOException {
        site.tasks("- {copy: {dest: '{{ home }}/a', content: a}, become_user: no-such-account}");
        Ran ran = site.typing("hunter2 {{\n").run("apply", "site.yml", "-bK", "-l", "gpu01", "-vvv");
        assertThat(ran.exit()).isEqualTo(1);
        assertThat(ran.all()).contains("sudo").doesNotContain("hunter2");
        assertThat(folder.resolve("gpu01")).isEmptyDirectory();
    }

    @Test
    void nothingUnderNoLogIsShownInAnyFormat() throws IOException {
        site.tasks("""
                - {copy: {dest: "{{ home }}/a", content: "{{ item }}"}, loop: [hunter2], no_log: true}
                - {debug: {msg: hunter2}, no_log: true}
                - {shell: "echo hunter2; exit 1", no_log: true, ignore_errors: true}
                - {stat: {path: "{{ home }}"}, register: found}
                - {debug: {msg: "hunter2 {{ found.stat.exsits }}"}, no_log: true}
                """);
        for (String command : List.of("plan", "drift", "apply")) {
            for (String format : List.of("text", "json")) {
                Files.deleteIfExists(folder.resolve("gpu01/a"));
                assertThat(site.run(command, "site.yml", "-Dvvv", "--format", format)
                                .all())
                        .contains("gpu")
                        .doesNotContain("hunter2");
            }
        }
        assertThat(folder.resolve("gpu01/a")).hasContent("hunter2");
    }
}
