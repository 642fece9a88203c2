package org.woolyprovision.engine.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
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
import org.woolyprovision.engine.transport.Become;
import org.woolyprovision.engine.transport.Prompts;
import org.woolyprovision.engine.transport.ShellChannel;
import org.woolyprovision.engine.transport.UnreachableException;

class ConnectorTest {
    @TempDir
    private Path home;

    private Connector connector;

    @BeforeEach
    void makeConnector() {
        connector = new Connector(
                Map.of(
                        "HOME",
                        home.toString(),
                        "SSH_AUTH_SOCK",
                        home.resolve("agent").toString(),
                        "KEYS",
                        "/keys"),
                home.resolve("ssh_config"),
                Prompts.NONE);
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
    void optionsRankAsOnTheCommandLineThatAnsibleBuilds() throws IOException {
        Path config = Files.writeString(home.resolve("config"), "User file\nPort 4\nHostName real\nIdentityFile /d");
        SshTarget target = target(Map.of(
                "ansible_ssh_args",
                "-Cqp1 -i /a -F /absent -o StrictHostKeyChecking=yes",
                "ansible_port",
                2,
                "ansible_host",
                "prefix@alias",
                "ansible_host_key_checking",
                false,
                "ansible_private_key_file",
                "/b",
                "ansible_ssh_common_args",
                "-p 3 -i /c -o PreferredAuthentications=password -F " + config));

        assertThat(target).hasToString("prefix@real port 1");
        assertThat(target.credentials().keyFiles()).map(Path::toString).containsExactly("/a", "/b", "/c", "/d");
        assertThat(target.credentials().methods()).containsExactly("publickey");
        assertThat(target.trust().acceptNew()).isFalse();
    }

    @Test
    void aProxyCommandThatFailsIsQuoted() {
        assertUnreachable(
                Map.of("ansible_ssh_common_args", "-o ProxyCommand=\"sh -c 'echo no token for %h:%p >&2; exit 3'\""),
                "it said: no token for gpu01:22",
                "ProxyCommand in ansible_ssh_common_args");
    }

    @Test
    void aProxyCommandThatHangsIsEndedWithAllThatItStarted() throws IOException {
        Path script = Files.writeString(
                home.resolve("proxy"),
                "trap '' TERM HUP; sleep 600 & echo $$ $! >\"$0.pids\"; echo dialling >&2; wait");

        assertUnreachable(
                Map.of("ansible_timeout", 1, "ansible_ssh_args", "-o 'ProxyCommand sh " + script + "'"),
                "timed out after 1 s",
                "it said: dialling");

        for (String pid : Files.readString(home.resolve("proxy.pids")).strip().split(" ")) {
            // One that nobody has reaped yet has no command.
            assertThat(ProcessHandle.of(Long.parseLong(pid))
                            .flatMap(process -> process.info().command()))
                    .isEmpty();
        }
    }

    @Test
    void aJumpHostThatIsDownIsWaitedForOnce() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getByName("127.0.0.1"))) {
            Files.writeString(home.resolve("ssh_config"), "ConnectTimeout 1");
            for (int port = 1; port <= 3; port++) {
                assertUnreachable(
                        Map.of(
                                "ansible_host",
                                "127.0.0.1",
                                "ansible_port",
                                port,
                                "ansible_ssh_args",
                                "-J 127.0.0.1:" + silent.getLocalPort()),
                        "the jump host 127.0.0.1 cannot be used",
                        "raise its ConnectTimeout in ssh_config");
            }
            silent.accept().close();
            silent.setSoTimeout(50);
            assertThatThrownBy(silent::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void aListThatLeavesNoAlgorithmIsNamedBeforeAnythingIsDialled() {
        assertUnreachable(
                Map.of("ansible_ssh_args", "-c chacha20-poly1305@openssh.com -o ProxyCommand=false"),
                "-c in ansible_ssh_args allows no algorithm",
                "aes128-ctr");
    }

    @Test
    void aSudoSpellingGoesBeforeTheGeneralOne() {
        Map<String, Object> variables = Map.of(
                "ansible_become_user", "general",
                "ansible_sudo_user", "slurm",
                "ansible_become_password", "general",
                "ansible_sudo_pass", 1234L,
                "ansible_become_exe", "env 'A=b c' dzdo",
                "ansible_become_flags", "");

        assertThat(BecomeSettings.read(name -> Optional.ofNullable(variables.get(name))))
                .isEqualTo(new Become(
                        "slurm",
                        Optional.of("1234"),
                        new Become.Sudo(List.of("env", "A=b c", "dzdo"), List.of(), Optional.empty())));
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
        assertThatThrownBy(() -> endpoint(
                        Map.of("ansible_port", "x", "ansible_user", List.of("a"), "ansible_ssh_args", "-N -s")))
                .isInstanceOfSatisfying(
                        InputException.class, e -> assertThat(e.diagnostics()).hasSize(4));
    }

    @Test
    void aPasswordIsKeptAsWrittenAndNeverPrinted() {
        SshTarget target = target(Map.of("ansible_password", " hunter2 "));

        assertThat(target.credentials().secrets().password()).contains(" hunter2 ");
        assertThat(target + " " + target.credentials()).doesNotContain("hunter2");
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
        return connector.target((Endpoint.Ssh) endpoint(variables));
    }
}
