package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.cli.SiteFolder.Ran;
import org.woolyprovision.cli.settings.Settings;
import org.woolyprovision.engine.run.RunOptions;
import picocli.CommandLine;

class SettingsTest {
    @TempDir
    Path folder;

    private SiteFolder site;

    @BeforeEach
    void makeSite() throws IOException {
        site = new SiteFolder(folder).withHosts().tasks("- debug: {msg: hello}");
    }

    @Test
    void settingsGiveDefaultsAndFlagsOverrideThem() throws IOException {
        assertThat(options().forks()).isEqualTo(50);
        assertThat(options().flagVariables()).isEmpty();

        site.write(
                "wooly-provision.toml",
                "\uFEFFplaybook = 'site.yml'\r\n\tuser = 'ann'  \r\nbecome = true\r\nprivate_key = 'key'\r\nforks = 2");
        assertThat(site.run("apply").out()).contains("gpu[01-03]: hello");
        assertThat(options().forks()).isEqualTo(2);
        assertThat(options().flagVariables())
                .isEqualTo(Map.of(
                        "ansible_user", "ann", "ansible_become", true, "ansible_private_key_file", folder + "/key"));

        RunOptions flagged = options("-u", "cat", "-u", "bob", "-f7", "-c", "local", "--private-key", "/other");
        assertThat(flagged.forks()).isEqualTo(7);
        assertThat(flagged.flagVariables())
                .isEqualTo(Map.of(
                        "ansible_user",
                        "bob",
                        "ansible_become",
                        true,
                        "ansible_connection",
                        "local",
                        "ansible_private_key_file",
                        "/other"));
    }

    private RunOptions options(String... arguments) {
        RunFlags flags = new RunFlags();
        new CommandLine(flags).setOverwrittenOptionsAllowed(true).parseArgs(arguments);
        return flags.options(
                false,
                Settings.find(folder, Optional.empty(), Map.of("HOME", folder.toString()), warning -> {}),
                folder);
    }

    @Test
    void settingsBesideThePlaybookHavePathsFromThere() throws IOException {
        Files.move(
                folder.resolve("site.yml"),
                Files.createDirectory(folder.resolve("sub")).resolve("site.yml"));
        assertThat(site.run("apply", "sub/site.yml").out())
                .as("inventory one level up")
                .contains("gpu[01-03]");

        site.write("sub/hosts", "other provision_state_dir=HERE/state\n");
        site.write("sub/wooly-provision.toml", "inventory = [\"hosts\"]\nconnection = \"local\"\n");
        assertThat(site.run("apply", "sub/site.yml").out())
                .contains("other: hello")
                .doesNotContain("gpu");
        assertThat(site.run("apply", "sub/site.yml", "-i", "inventory").out()).contains("gpu[01-03]");

        site.write("wooly-provision.toml", "");
        assertThat(site.run("apply", "sub/site.yml").out())
                .as("the current folder's file wins")
                .contains("gpu[01-03]");
    }

    @Test
    void everyFaultIsReportedWithItsPlace() throws IOException {
        site.write("wooly-provision.toml", "invntory = \"x\"\nforks = 0\nbecome = \"yes\"\n[defaults]\nuser = \"a\"\n");
        Ran ran = site.run("validate", "site.yml");
        assertThat(ran.exit()).isEqualTo(4);
        assertThat(ran.err())
                .contains("wooly-provision.toml:1:1", "did you mean \"inventory\"?")
                .contains("wooly-provision.toml:2:1", "a whole number from 1 up")
                .contains("wooly-provision.toml:3:1", "true or false")
                .contains("unknown setting \"defaults\"");
    }

    @Test
    void brokenTomlIsLocated() throws IOException {
        site.write("wooly-provision.toml", "forks = 2\nuser = ann\n");
        assertThat(site.run("validate", "site.yml").err()).contains("not valid TOML", "wooly-provision.toml:2:8");
    }

    @Test
    void aFileThatAnyoneCouldHavePlantedIsLeftUnread() throws IOException {
        site.write("wooly-provision.toml", "inventory = \"planted\"\n");
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        Ran ran = site.run("apply", "site.yml");
        assertThat(ran.out()).contains("gpu[01-03]: hello");
        assertThat(ran.err()).containsOnlyOnce("anyone can write to its folder");
    }

    @Test
    void withNoInventoryOnlyAPlayForLocalhostRuns(@TempDir Path elsewhere) throws IOException {
        SiteFolder bare = new SiteFolder(elsewhere.resolve("site")).tasks("- debug: {msg: hello}");
        for (String command : List.of("validate", "plan", "apply")) {
            Ran ran = bare.run(command, "site.yml");
            assertThat(ran.exit()).isEqualTo(4);
            assertThat(ran.err()).contains("there is no inventory", "-i");
        }
        bare.write("site.yml", "- {hosts: localhost, gather_facts: false, tasks: [debug: {msg: hello}]}");
        assertThat(bare.run("apply", "site.yml", "-e", "provision_state_dir=" + elsewhere)
                        .out())
                .contains("localhost: hello");
    }

    @Test
    void aPlanIsSavedAndAppliedWithAnsiblesSettingsSwitchedOff(@TempDir Path other) throws IOException {
        SiteFolder plain =
                new SiteFolder(other).withHosts().tasks("- ping:\n").exporting("ANSIBLE_CONFIG", "/dev/null");

        assertThat(plain.run("plan", "site.yml", "-o", "p.plan", "--plan-key", "key")
                        .err())
                .isEmpty();
        assertThat(plain.run("apply", "--plan", "p.plan", "--plan-key", "key").exit())
                .isZero();
    }
}
