package org.woolyprovision.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.woolyprovision.ssh.Shells.ask;
import static org.woolyprovision.ssh.Shells.assertCarriesAnyByte;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.woolyprovision.engine.connect.Connector;
import org.woolyprovision.engine.transport.Connection;
import org.woolyprovision.engine.transport.ShellChannel;
import org.woolyprovision.lab.Await;

/** Jump hosts and proxy commands. "gate" is the test's server, and leads to the sshd on the container's loopback. */
abstract class RouteCases extends SshFixture {

    @BeforeEach
    void leaveAllToTheConfig() {
        variables.clear();
    }

    @Test
    void eachHopOfAChainHasItsOwnUserKeyAndHostKey() throws IOException {
        Files.writeString(
                knownHosts(),
                String.join(
                        "\n",
                        sshd.name() + " " + keys.publicKey("host_ed25519"),
                        "middle " + keys.publicKey("host_ecdsa"),
                        "inner " + keys.publicKey("host_rsa")));
        configure(
                "Host middle",
                "HostKeyAlias middle",
                "User seashell",
                "IdentitiesOnly yes",
                "Host node",
                "HostKeyAlias inner",
                "ProxyJump gate,middle");
        variables.put("ansible_user", "chatty");

        ShellChannel shell = open(connector(), "node").openShell(Optional.empty());

        assertThat(ask(shell, "echo $(id -un) ${SSH_CONNECTION##* }")).isEqualTo("chatty 2201");
        assertCarriesAnyByte(shell, 3_000_000);

        Files.writeString(knownHosts(), Files.readString(knownHosts()).replace("middle ", "other "));
        assertThatThrownBy(() -> open(connector(), "node"))
                .hasMessageContainingAll("the jump host 127.0.0.1 cannot be used", "is not in", "in ssh_config");
    }

    @Test
    void moreHostsThanMaxStartupsShareOneLoginToTheJumpHost() throws IOException {
        configure("Host node*", "ProxyJump gate");
        Connector connector = connector();

        List<Connection> connections = IntStream.range(0, 16)
                .mapToObj(number -> CompletableFuture.supplyAsync(
                        () -> open(connector, "node" + number), task -> new Thread(task).start()))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
        connections.get(0).close();

        assertThat(ask(connections.get(15).openShell(Optional.empty()), "id -un"))
                .isEqualTo("admin");
        assertThat(sshd.connections()).isEqualTo(1);
    }

    @Test
    void aHostThatIsDownBehindAJumpHostSparesTheOthers() throws IOException {
        configure("Host down", "Port 2202", "Host node down", "ProxyJump gate");
        Connector connector = connector();

        assertThatThrownBy(() -> open(connector, "down"))
                .hasMessageContainingAll("127.0.0.1 port 2202 behind 127.0.0.1", "Connection refused");
        assertThat(ask(open(connector, "node").openShell(Optional.empty()), "id -un"))
                .isEqualTo("admin");
    }

    @Test
    void aJumpHostThatForwardsNothingSaysSo() throws IOException {
        serve("AllowTcpForwarding=no");
        configure();
        variables.put("ansible_ssh_extra_args", "-J gate");

        assertThatThrownBy(() -> open(connector(), "node")).hasMessageContaining("AllowTcpForwarding");
    }

    @Test
    void aJumpHostThatIsLostWakesTheHostsBehindIt() throws IOException {
        configure("Host node", "ProxyJump gate");
        ShellChannel shell = open(connector(), "node").openShell(Optional.empty());

        sshd.close();

        assertThatThrownBy(() -> shell.output().read()).isInstanceOf(IOException.class);
    }

    @Test
    void aJumpHostAsksItsQuestionsOnceAndNeverGetsTheHostsPassword() throws IOException {
        serve("AuthenticationMethods=publickey,keyboard-interactive");
        configure("Host node*", "ProxyJump asked@gate");
        variables.put("ansible_password", SshHost.PASSWORD);
        assertThatThrownBy(() -> open(connector(), "node1")).hasMessageContainingAll("not enough", "on a terminal");

        type(SshHost.PASSWORD);
        Connector connector = connector();
        open(connector, "node1");
        open(connector, "node2");

        assertThat(questions).containsExactly("(asked@127.0.0.1) Password: ");
    }

    @Test
    void aProxyCommandCarriesTheConnectionAndEndsWithIt() throws IOException {
        Path pid = home.resolve("pid");
        configure(
                "Host node",
                "ProxyCommand sh -c 'echo $$ >" + pid + "; exec ssh -F " + home.resolve(".ssh/config")
                        + " -W %h:%p gate'");
        Connection connection = open(connector(), "node");
        assertCarriesAnyByte(connection.openShell(Optional.empty()), 500_000);
        ProcessHandle proxy =
                ProcessHandle.of(Long.parseLong(Files.readString(pid).strip())).orElseThrow();

        connection.close();

        Await.until("the proxy has ended", () -> !proxy.isAlive());
    }

    @Test
    void aServerThatHangsUpAtFirstIsTriedAgain() throws IOException {
        configure();
        sshd.turnAway(2);

        assertThat(ask(open(connector(), "gate").openShell(Optional.empty()), "id -un"))
                .isEqualTo("admin");
    }

    /** Every name but "gate" leads to the container's own sshd. */
    private void configure(String... lines) throws IOException {
        Files.writeString(
                home.resolve(".ssh/config"),
                String.join("\n", lines) + """

                        Host gate
                            Port %d
                        Host *
                            HostName 127.0.0.1
                            Port 2201
                            User admin
                            IdentityFile %s
                            IdentityAgent none
                            UserKnownHostsFile %s
                            GlobalKnownHostsFile none
                            UpdateHostKeys no
                        """.formatted(sshd.port(), keys.path("ed25519"), knownHosts()));
    }

    private Connection open(Connector connector, String name) {
        Map<String, Object> settings = Map.copyOf(variables);
        return connector.open(connector.endpoint(name, variable -> Optional.ofNullable(settings.get(variable))));
    }
}
