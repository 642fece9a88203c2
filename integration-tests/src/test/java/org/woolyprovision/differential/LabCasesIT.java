package org.woolyprovision.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.woolyprovision.cli.RepeatedRuns;
import org.woolyprovision.core.PackageNode;
import org.woolyprovision.lab.Folders;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

/** Runs each case over SSH: real Ansible against one node, and this program against its twin. Each is called {@code a}. */
@NeedsLab
@Thorough
class LabCasesIT {
    private static final String SECRET = "Zm9yIHRoZSB0ZXN0IG9ubHk";

    private static Lab lab;
    private static PackageNode theirs;
    private static PackageNode ours;
    private static RepeatedRuns program;

    @BeforeAll
    static void boot() {
        lab = Lab.up(SlurmRelease.V24_11);
        theirs = PackageNode.equip(lab, "gpu01");
        ours = PackageNode.equip(lab, "gpu02");
        program = new RepeatedRuns(lab);
    }

    @AfterAll
    static void tearDown() {
        if (program != null) {
            program.close();
        }
        if (lab != null) {
            lab.close();
        }
    }

    static List<Case> cases() {
        return Case.in("lab");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void weDoWhatAnsibleDoes(Case subject) throws IOException {
        Outcome expected = Outcome.remembered(
                subject,
                lab.site(),
                () -> run(subject, theirs, flags -> {
                    List<String> command =
                            Ansible.command(lab.site(), lab.site().resolve("home"), "playbook", flags);
                    return Trace.ofAnsible(lab.run(command.toArray(String[]::new)));
                }));
        Outcome actual = run(
                subject, ours, flags -> Trace.ofOurs(program.run(join(List.of("apply", "--format", "json"), flags))));

        for (int i = 0; i < expected.runs().size(); i++) {
            // Two runs that break off at the same task would agree, and show nothing of the rest.
            assertThat(expected.runs().get(i).passed())
                    .as(expected.runs().get(i).output())
                    .isTrue();
            new Comparison(subject).check(expected.runs().get(i), actual.runs().get(i));
        }
        PackageNode.requireSame("the node", actual.files(), expected.files());
    }

    private static Outcome run(Case subject, PackageNode node, Function<List<String>, Trace> runner)
            throws IOException {
        List<String> playbook = prepare(subject, node);
        List<Trace> runs = subject.runs().stream()
                .map(flags -> runner.apply(join(playbook, flags)))
                .toList();
        return new Outcome(runs, node.state());
    }

    @Test
    void aRoleIsPlannedOnABareNodeAndTakenBackWithNoPasswordOnRecord() throws IOException {
        Case role = Case.parse("rollback", """
                === a role
                --- setup
                apt-get -qy install tiny-tool=1.0
                --- tasks
                - group: {name: daemons, system: true}
                - user: {name: tinyd, group: daemons, groups: users, password: "$6$salt$%s", generate_ssh_key: true, ssh_key_type: ed25519}
                - copy: {dest: /etc/tinyd.key, content: key, owner: tinyd, group: daemons}
                - apt: {name: [tiny-daemon, tiny-tool=2.0], policy_rc_d: 101}
                - dnf: {name: tiny-tool}
                - service: {name: tiny-daemon, state: started}
                """.formatted(SECRET)).get(0);
        List<String> playbook = prepare(role, ours);
        List<String> inventory = playbook.subList(1, playbook.size());
        String start = ours.stateOfWhatIsInstalled();

        String saved = lab.site().resolve("role.plan").toString();
        Result plan = program.run(join(List.of("plan", "-o", saved), playbook)).expectExit(0);
        assertThat(plan.output())
                .contains("add user tinyd", "install tiny-daemon, tiny-tool=2.0 with apt", "dnf will install tiny-lib");
        PackageNode.requireSame("the node after the plan", ours.stateOfWhatIsInstalled(), start);

        Result apply = program.run(List.of("apply", "-v", "--plan", saved)).expectExit(0);
        assertThat(ours.state())
                .contains("installed tiny-tool 2.0", "tiny-tool-2.0-1.noarch", "\ntiny-daemon.service\n", SECRET);
        assertThat(plan.output() + apply.output()).doesNotContain(SECRET);
        lab.exec(ours.name(), "grep", "-rF", SECRET, "/var/lib/wooly-provision").expectExit(1);
        program.run(join(List.of("drift"), playbook)).expectExit(0);

        program.run(join(List.of("rollback"), inventory)).expectExit(0);
        PackageNode.requireSame("the node after the rollback", ours.stateOfWhatIsInstalled(), start);
    }

    /** The playbook, and the flags that point it at {@code node}. */
    private static List<String> prepare(Case subject, PackageNode node) throws IOException {
        Path site = lab.site().resolve("case");
        Folders.delete(site);
        subject.writeTo(site, """
                a ansible_host=%1$s
                [all:vars]
                ansible_user=admin
                ansible_become=true
                ansible_ssh_private_key_file=%2$s/id_ed25519
                ansible_ssh_common_args=-o UserKnownHostsFile=%2$s/known_hosts
                """.formatted(node.name(), lab.site().resolve(".lab")));
        node.reset(subject.setup());
        return List.of(
                site.resolve("main.yml").toString(),
                "-i",
                site.resolve("hosts.ini").toString());
    }

    private static List<String> join(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
