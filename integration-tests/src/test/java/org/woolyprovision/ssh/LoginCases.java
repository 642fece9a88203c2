package org.woolyprovision.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.woolyprovision.ssh.Shells.ask;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.engine.connect.BecomeSettings;
import org.woolyprovision.engine.transport.ShellChannel;

/** Passphrases, certificates, ssh_config's say in trust, and sudo's variables. */
abstract class LoginCases extends SshFixture {
    private static final String PASSPHRASE = "a passphrase";

    @ParameterizedTest
    @ValueSource(strings = {"locked", "locked_pem", "locked_pkcs8"})
    void aVariableUnlocksAKeyOfAnyFormat(String key) throws IOException {
        variables.put("ansible_private_key", Files.readString(keys.path(key)));
        variables.put("ansible_private_key_passphrase", "wrong-secret");
        assertThat(unreachable("admin"))
                .contains("not opened by ansible_private_key_passphrase")
                .doesNotContain("wrong-secret");

        variables.put("ansible_private_key_passphrase", PASSPHRASE);
        assertThat(whoAmI("admin")).isEqualTo("admin");
    }

    @Test
    void aPassphraseIsAskedForOnceAndOnlyIfTheServerWantsTheKey() throws IOException {
        useKey("locked");
        type("a slip", PASSPHRASE);
        assertThat(unreachable("nobody-here")).contains("Tried: " + keys.path("locked"));
        assertThat(questions).isEmpty();

        assertThat(whoAmI("admin")).isEqualTo("admin");
        assertThat(whoAmI("chatty")).isEqualTo("chatty");
        assertThat(questions)
                .hasSize(2)
                .allMatch(question -> question.contains("Passphrase for " + keys.path("locked")));

        variables.put("ansible_ssh_common_args", "-o BatchMode=yes");
        assertThat(unreachable("admin")).contains("nobody can be asked");
    }

    @Test
    void aCertificateMayLieApartFromItsKey() throws IOException {
        variables.put(
                "ansible_ssh_private_key_file",
                Files.copy(keys.path("signed_rsa"), home.resolve("key")).toString());
        variables.put("ansible_ssh_common_args", "-o CertificateFile=" + keys.path("signed-cert.pub"));
        assertThat(unreachable("admin")).contains("signed-cert.pub is for none of the keys");

        variables.put("ansible_ssh_extra_args", "-o CertificateFile=" + keys.path("signed_rsa-cert.pub"));
        assertThat(whoAmI("admin")).isEqualTo("admin");
    }

    @Test
    void aServerMayWantThePasswordAndThenAKey() throws IOException {
        serve("AuthenticationMethods=password,publickey");
        variables.put("ansible_ssh_pass", SshHost.PASSWORD);
        assertThat(whoAmI("asked")).isEqualTo("asked");

        variables.put("ansible_ssh_common_args", "-o PasswordAuthentication=no");
        assertThat(unreachable("asked")).contains("The ssh options allow only: publickey, keyboard-interactive");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -o HostKeyAlgorithms=rsa-sha2-512 -o RequiredRSASize=3072 | fewer than the 3072 bits
            -o HostKeyAlgorithms=-ssh-ed25519* -o HostKeyAlias=node   | (ecdsa-sha2-nistp256
            -o PubkeyAcceptedAlgorithms=rsa-*                         | not among the PubkeyAcceptedAlgorithms
            -o KnownHostsCommand=/bin/false                           | /bin/false failed: it ended with 1
            """)
    void optionsCanOnlyTightenWhatIsAccepted(String options, String message) {
        variables.put("ansible_ssh_common_args", options);
        assertThat(unreachable("admin")).contains(message);
    }

    @Test
    void aProgramMayKnowTheHostKeys() throws IOException {
        Files.delete(knownHosts());
        Path script = Files.writeString(home.resolve("keys.sh"), "echo \"$1\" " + keys.publicKey("host_ecdsa"));
        variables.put("ansible_ssh_common_args", "-o 'KnownHostsCommand /bin/sh " + script + " %H'");
        assertThat(whoAmI("admin")).isEqualTo("admin");
    }

    @Test
    void aNewNameIsHashedOnRequest() throws IOException {
        Files.delete(knownHosts());
        variables.put("ansible_ssh_common_args", "-o StrictHostKeyChecking=accept-new -o HashKnownHosts=yes");
        connect("admin");
        assertThat(knownHosts()).content().doesNotContain("127.0.0.1");
        assertThat(keys.keygen("-l", "-F", sshd.name(), "-f", knownHosts().toString()))
                .contains(keys.fingerprint("host_ed25519"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            admin         | ansible_become_flags | -i                     | root /root none
            askedterminal | ansible_sudo_flags   | -Hni                   | root /root none
            asked         | ansible_become_flags | -H -S -n -s            | root /home/asked none
            lost          | ansible_become_exe   | /usr/bin/env MARK=set /usr/bin/sudo -E | root /home/lost set
            admin         | ansible_sudo_chdir   | /var                   | root /var none
            homeless      | ansible_become_user  | outsider               | outsider / none
            """)
    void sudoIsCalledAsTheVariablesSay(String user, String variable, String value, String seen) throws IOException {
        Map<String, Object> given = Map.of(variable, value, "ansible_sudo_pass", SshHost.PASSWORD);
        ShellChannel shell =
                connect(user).openShell(Optional.of(BecomeSettings.read(name -> Optional.ofNullable(given.get(name)))));
        assertThat(ask(shell, "echo $(id -un) $(pwd) ${MARK-none}")).isEqualTo(seen);
    }
}
