package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.cli.settings.Settings;

class AnsibleConfigTest {

    @TempDir
    Path folder;

    private Settings settings(String... variable) {
        Map<String, String> environment = new HashMap<>(Map.of("HOME", folder + "/home"));
        if (variable.length > 0) {
            environment.put(variable[0], variable[1]);
        }
        return Settings.find(folder, Optional.empty(), environment, warning -> {});
    }

    @Test
    void theFirstFileInAnsiblesOrderIsTheOnlyOneRead() throws IOException {
        SiteFolder site =
                new SiteFolder(folder).write("home/.ansible.cfg", "[defaults]\nremote_user = home\nforks = 3\n");
        assertThat(settings().user()).contains("home");

        site.write("ansible.cfg", "[defaults]\nremote_user = here\n")
                .write("other/ansible.cfg", "[defaults]\nremote_user = named\n");
        assertThat(settings().user()).contains("here");
        assertThat(settings().forks()).isEmpty();
        assertThat(settings("ANSIBLE_CONFIG", "other").user()).contains("named");

        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        assertThat(settings().user()).contains("home");
    }

    @Test
    void variablesOutrankTheFileAndOurSettingsOutrankBoth() throws IOException {
        SiteFolder site = new SiteFolder(folder).write("ansible.cfg", """
                [defaults]
                Remote_User : "file" ; a remark
                private_key_file = ~/.ssh/$KEY
                host_key_checking = False
                [privilege_escalation]
                become = yes
                become_user = slurm
                [ssh_connection]
                ssh_args = -o ControlMaster=auto
                  -o ControlPersist=60s
                """);

        assertThat(settings().user()).contains("file");
        assertThat(settings().become()).isTrue();
        assertThat(settings("KEY", "id").privateKey()).contains(folder.resolve("home/.ssh/id"));
        assertThat(settings().ansible().variables())
                .isEqualTo(Map.of(
                        "ansible_host_key_checking", "False",
                        "ansible_become_user", "slurm",
                        "ansible_ssh_args", "-o ControlMaster=auto\n-o ControlPersist=60s"));
        assertThat(settings("ANSIBLE_REMOTE_USER", "variable").user()).contains("variable");

        site.write("wooly-provision.toml", "user = \"ours\"\nbecome = false\n");
        assertThat(settings("ANSIBLE_REMOTE_USER", "variable").user()).contains("ours");
        assertThat(settings().become()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hash_behaviour = merge           | 4 | combine filter
            hash_behaviour = replace         | 0 |
            inject_facts_as_vars = no        | 4 | inject_facts_as_vars = no is not supported
            inject_facts_as_vars = Yes       | 0 |
            jinja2_extensions = jinja2.ext.i18n | 4 | ansible.cfg:2:1
            strategy = free                  | 4 | strategy
            strategy = mitogen_linear        | 0 |
            stdout_callback = yaml           | 0 |
            fact_caching = jsonfile          | 0 | fact_caching has no effect
            forks = many                     | 4 | whole number
            forks                            | 4 | not key = value
            """)
    void whatWouldChangeTheResultIsRefusedByName(String line, int exit, String words) throws IOException {
        SiteFolder.Ran ran = new SiteFolder(folder)
                .withHosts()
                .tasks("- ping:\n")
                .write("ansible.cfg", "[defaults]\n" + line + "\n")
                .run("validate", "site.yml");

        assertThat(ran.exit()).isEqualTo(exit);
        assertThat(ran.err())
                .satisfies(err -> assertThat(words == null ? err.isEmpty() : err.contains(words))
                        .as(err)
                        .isTrue());
    }
}
