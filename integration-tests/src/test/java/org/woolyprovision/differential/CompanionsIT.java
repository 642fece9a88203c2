package org.woolyprovision.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.cli.RepeatedRuns;
import org.woolyprovision.engine.yaml.Yaml;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Running;

/** Compares our {@code vault} and {@code inventory} commands with ansible-vault and ansible-inventory. */
@NeedsLab
class CompanionsIT {

    @TempDir
    Path folder;

    private String ansible(String program, String line) {
        return Running.finish(Ansible.command(folder, folder.resolve("home"), program, List.of(line.split(" "))))
                .expectExit(0)
                .stdout();
    }

    private String ours(String line) {
        return RepeatedRuns.here(List.of(line.split(" ")), folder).expectExit(0).stdout();
    }

    @Test
    void eachProgramDecryptsWhatTheOtherEncrypted() throws IOException {
        byte[] content = new byte[256];
        new Random(1).nextBytes(content);
        Files.writeString(folder.resolve("pw"), "sésame ouvre-toi\r\n");
        for (String name : List.of("plain", "labelled", "theirs")) {
            Files.write(folder.resolve(name), content);
        }

        ours("vault encrypt plain --vault-id pw");
        ours("vault encrypt labelled --vault-id prod@pw");
        ansible("vault", "decrypt plain labelled --vault-id prod@pw");
        ansible("vault", "encrypt theirs --vault-id prod@pw");
        ours("vault decrypt theirs --vault-id pw");

        assertThat(Stream.of("plain", "labelled", "theirs").map(folder::resolve))
                .allSatisfy(file -> assertThat(file).hasBinaryContent(content));
    }

    @ParameterizedTest
    @ValueSource(strings = {"--list -l !g2", "--list --yaml --export", "--graph --vars", "--host g1 -e n=2"})
    void anInventoryIsShownInTheSameShape(String flags) throws IOException {
        Files.writeString(folder.resolve("hosts.yml"), """
                all:
                  hosts: {lone: }
                  vars: {site: "{{ n }} west"}
                gpu:
                  hosts:
                    g[1:2]: {n: 1, on_call: "yes", limits: {cards: [{id: 0}, [1.5, null]], none: {}}}
                  vars: {ansible_group_priority: 3, drain: false}
                  children:
                    new: {hosts: {g1: , "10.0.0.7:2222": }}
                    empty:
                """);
        String line = "-i hosts.yml " + flags;

        String theirs = ansible("inventory", line);
        String own = ours("inventory " + line);

        if (flags.contains("--yaml")) {
            assertThat(String.valueOf(Yaml.value(own, "ours"))).isEqualTo(String.valueOf(Yaml.value(theirs, "theirs")));
        } else {
            assertThat(own).isEqualTo(theirs);
        }
    }
}
