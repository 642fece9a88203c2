package org.woolyprovision.ssh;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.woolyprovision.cli.RepeatedRuns;
import org.woolyprovision.lab.Result;

/** The whole program with its login flags, through a jump host, on a host whose /tmp is noexec. */
abstract class ProgramCases extends SshFixture {

    @BeforeEach
    void writeSite() throws IOException {
        Files.writeString(home.resolve("config"), """
                Host gate
                    Port %d
                    User admin
                Host node
                    ProxyJump gate
                Host *
                    HostName 127.0.0.1
                    Port 2201
                    IdentityFile %s
                    IdentityAgent none
                    UserKnownHostsFile %s
                    GlobalKnownHostsFile none
                """.formatted(sshd.port(), keys.path("ed25519"), knownHosts()));
        Files.writeString(home.resolve("site.yml"), """
                - hosts: all
                  gather_facts: false
                  tasks:
                    - copy: {content: "#!/bin/sh\\n", dest: "/tmp/{{ file }}", mode: "0755", validate: sh -n %s}
                    - shell: "/tmp/{{ file }} 2>/dev/null; echo $? $(id -un)"
                      register: seen
                    - debug: {msg: "saw {{ seen.stdout }}"}
                """);
    }

    @Test
    void passwordsComeFromFilesAndTheRunCanBeTakenBack() throws IOException {
        Files.writeString(home.resolve("password"), SshHost.PASSWORD + "\r\n");
        String login = "-u asked -b --become-user outsider -T 20 --connection-password-file password"
                + " --become-password-file password --ssh-extra-args -oPubkeyAuthentication=no -e file=first";

        assertThat(run("apply site.yml " + login).expectExit(0).stdout()).contains("saw 126 outsider");

        run("rollback " + login);
        assertThat(Shells.ask(connect("admin").openShell(Optional.empty()), "test -e /tmp/first; echo $?"))
                .isEqualTo("1");
    }

    @Test
    void aLoginWithoutAHomeNeedsSudoOrAStateFolder() {
        String apply = "apply site.yml -u homeless -e file=";

        assertThat(run(apply + "second").expectExit(1).stdout()).contains("provision_state_dir");
        assertThat(run(apply + "second -e provision_state_dir=/tmp/state").stdout())
                .contains("saw 126 homeless");
        assertThat(run(apply + "third -b").stdout()).contains("saw 126 root");
    }

    private Result run(String line) {
        List<String> words = new ArrayList<>(List.of(line.split(" ")));
        words.addAll(List.of("-i", "node,", "--ssh-common-args", "-F " + home.resolve("config")));
        return RepeatedRuns.here(words, home);
    }
}
