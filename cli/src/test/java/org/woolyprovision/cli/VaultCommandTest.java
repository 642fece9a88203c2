package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VaultCommandTest {

    @TempDir
    Path folder;

    private SiteFolder site;

    @BeforeEach
    void write() throws IOException {
        site = new SiteFolder(folder)
                .write("pw", "one\n")
                .write("new", "two\n")
                .write("a", "first\n")
                .write("b", "");
    }

    private SiteFolder.Ran vault(String line) {
        return site.run(("vault " + line).split(" "));
    }

    @Test
    void filesGoThereAndBackAndEndUpPrivate() throws IOException {
        assertThat(vault("encrypt a b --vault-id prod@pw").exit()).isZero();
        assertThat(folder.resolve("a")).content().startsWith("$ANSIBLE_VAULT;1.2;AES256;prod\n");
        assertThat(vault("rekey a b --vault-id pw --new-vault-password-file new")
                        .exit())
                .isZero();
        assertThat(vault("view a b --vault-id new").out()).isEqualTo("first\n");
        Files.setPosixFilePermissions(folder.resolve("a"), PosixFilePermissions.fromString("rw-r--r--"));

        assertThat(site.typing("two\n").run("vault", "decrypt", "a").exit()).isZero();

        assertThat(folder.resolve("a")).hasContent("first\n");
        assertThat(Files.getPosixFilePermissions(folder.resolve("a")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void oneFileThatDoesNotOpenLeavesAllAsTheyWere() {
        vault("encrypt a --vault-id pw");
        vault("encrypt b --vault-id new");

        assertThat(vault("decrypt a b --vault-id pw").err()).contains("no vault password that was given opens b");
        assertThat(folder.resolve("a")).content().startsWith("$ANSIBLE_VAULT;1.1;AES256\n");
    }

    @Test
    void anEncryptedStringIsAVariable() throws IOException {
        site.typing("from stdin");
        site.withHosts()
                .write(
                        "group_vars/all.yml",
                        vault("encrypt_string -n word --vault-id pw").out())
                .write("wooly-provision.toml", "vault_password_file = \"pw\"\n")
                .tasks("- assert: {that: \"word == 'from stdin'\"}\n");

        assertThat(site.run("plan", "site.yml").exit()).isZero();
    }

    @Test
    void alteredDataIsRefused() throws IOException {
        vault("encrypt a --vault-id pw");
        String text = Files.readString(folder.resolve("a")).strip();
        site.write("a", text.substring(0, text.length() - 2) + (text.endsWith("30") ? "31" : "30"));

        assertThat(vault("view a --vault-id pw").err()).contains("altered");
    }

    @Test
    void anExecutablePasswordFileIsNotHandedToAShell() throws IOException {
        Files.setPosixFilePermissions(folder.resolve("pw"), PosixFilePermissions.fromString("rwx------"));

        assertThat(vault("encrypt a --vault-id pw").err()).contains("no program", "chmod 600");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            veiw a                                   | did you mean "view"?
            edit a                                   | vault decrypt
            view a --vault-id pw                     | a is not encrypted
            view a --vault-id gone                   | no such file
            encrypt a --vault-id b                   | empty password
            encrypt a                                | no vault password was typed
            encrypt a --vault-id x@pw --vault-id y@new | --encrypt-vault-id one of: x, y
            encrypt a b --output c                   | one input
            encrypt a --vault-id pw --output no/c    | cannot write
            rekey a --output c                       | does not take --output
            """)
    void badUsageChangesNothing(String line, String words) {
        SiteFolder.Ran ran = vault(line);

        assertThat(ran.exit()).isEqualTo(4);
        assertThat(ran.err()).contains(words);
        assertThat(folder.resolve("a")).hasContent("first\n");
    }
}
