package org.woolyprovision.engine.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.ssh.SshTarget;
import org.woolyprovision.engine.transport.ShellChannel;
import org.woolyprovision.engine.transport.UnreachableException;

class ConnectorTest {
    @TempDir
    private Path home;

    private Connector connector;

    @BeforeEach
    void makeConnector() {
        connector = new Connector(Map.of(
                "HOME", home.toString(), "SSH_AUTH_SOCK", home.resolve("agent").toString(), "KEYS", "/keys"));
    }

    @AfterEach
    void closeConnector() {
        connector.close();
    }

    @Test
    void withoutVariablesAHostIsReachedByItsNameWithStrictHostKeys() {
        SshTarget target = target(Map.of());

        assertThat(target).hasToString(System.getProperty("user.name") + "@gpu01 port 22");
        assertThat(target.trust().acceptNew()).isFalse();
        assertThat(target.trust().userFiles()).startsWith(home.resolve(".ssh/known_hosts"));
        assertThat(target.credentials().keyFiles()).contains(home.resolve(".ssh/id_ed25519"));
        assertThat(target.credentials().agent()).contains(home.resolve("agent"));
    }

    @Test
    void theSshSpellingGoesBeforeTheShortOneAndAVariableBeforeAnOption() {
        SshTarget target = target(Map.of(
                "ansible_host", "short",
                "ansible_ssh_host", "[2001:db8::1]",
                "ansible_port", 2222L,
                "ansible_user", "",
                "ansible_ssh_common_args", "-oPort=1 -o 'user first' -o ConnectTimeout=5 -C -o ControlMaster=auto",
                "ansible_ssh_extra_args", "-l second -F /dev/null"));

        assertThat(target).hasToString("first@2001:db8::1 port 2222");
        assertThat(target.timing().connect()).hasSeconds(5);
    }

    @Test
    void fileNamesAreExpandedAsOpenSshExpandsThem() {
        SshTarget target = target(Map.of(
                "ansible_user",
                "admin",
                "ansible_private_key_file",
                "~/my key",
                "ansible_ssh_common_args",
                "-i ${KEYS}/%r\\ %h -o 'UserKnownHostsFile=\"%d/a b\" relative' -o IdentityAgent=none"));

        assertThat(target.credentials().keyFiles())
                .containsExactly(home.resolve("my key"), Path.of("/keys/admin gpu01"));
        assertThat(target.trust().userFiles())
                .containsExactly(home.resolve("a b"), Path.of("relative").toAbsolutePath());
        assertThat(target.credentials().agent()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"accept-new", "no", "off"})
    void turningStrictCheckingOffAcceptsNewHosts(String value) {
        assertThat(target(Map.of("ansible_ssh_common_args", "-o StrictHostKeyChecking=" + value))
                        .trust()
                        .acceptNew())
                .isTrue();
    }

    @ParameterizedTest(name = "{0}={1}")
    @CsvFileSource(resources = "refused.txt", delimiter = '|', quoteCharacter = '`')
    void whatCannotBeHonouredIsRefusedByName(String variable, String value, String message) {
        assertThatThrownBy(() -> endpoint(Map.of(variable, value)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void allProblemsAreReportedTogether() {
        assertThatThrownBy(() -> endpoint(Map.of(
                        "ansible_port", "x", "ansible_user", List.of("a"), "ansible_ssh_args", "-o Tunnel=yes -A")))
                .isInstanceOfSatisfying(
                        InputException.class, e -> assertThat(e.diagnostics()).hasSize(4));
    }

    @Test
    void aPasswordIsKeptAsWrittenAndNeverPrinted() {
        SshTarget target = target(Map.of("ansible_password", " secret "));

        assertThat(target.credentials().password()).contains(" secret ");
        assertThat(target + " " + target.credentials()).doesNotContain("secret");
    }

    @Test
    void aLocalConnectionIgnoresSshSettingsAndEndsWithTheConnector() throws IOException {
        ShellChannel shell = connector
                .open(endpoint(Map.of("ansible_connection", "ansible.builtin.local", "ansible_ssh_args", "-J x")))
                .openShell(Optional.empty());

        connector.close();

        assertThat(shell.output().read()).isEqualTo(-1);
    }

    @Test
    void anUnknownNameIsUnreachable() {
        // A label this long is refused without asking a name server.
        assertUnreachable(Map.of("ansible_host", "x".repeat(70) + ".invalid"), "is unknown", "ansible_host");
    }

    @Test
    void aClosedPortIsUnreachable() throws IOException {
        try (Socket reserved = new Socket()) {
            reserved.bind(new InetSocketAddress("127.0.0.1", 0));
            assertUnreachable(loopback(reserved.getLocalPort()), "refused the connection", "ansible_port");
        }
    }

    @Test
    void aPortThatNeverGreetsTimesOut() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            assertUnreachable(loopback(silent.getLocalPort()), "timed out after 1 s", "ansible_timeout");
        }
    }

    private static Map<String, Object> loopback(int port) {
        return Map.of("ansible_host", "127.0.0.1", "ansible_port", port, "ansible_timeout", 1);
    }

    private void assertUnreachable(Map<String, Object> variables, String cause, String remedy) {
        assertThatThrownBy(() -> connector.open(endpoint(variables)))
                .isInstanceOf(UnreachableException.class)
                .hasMessageContainingAll(cause, remedy);
    }

    private Endpoint endpoint(Map<String, Object> variables) {
        return connector.endpoint("gpu01", name -> Optional.ofNullable(variables.get(name)));
    }

    private SshTarget target(Map<String, Object> variables) {
        return ((Endpoint.Ssh) endpoint(variables)).target();
    }
}
