package org.woolyprovision.engine.connect;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.ssh.Route;
import org.woolyprovision.engine.ssh.SshTarget;
import org.woolyprovision.engine.transport.Prompts;

/** What {@code ssh -G} cannot show: the usual files, refusals, and when commands run. */
class ConfigFilesTest {
    @TempDir
    private Path home;

    private Connector connector;

    @BeforeEach
    void makeConnector() {
        connector = new Connector(Map.of("HOME", home.toString()), home.resolve("etc/ssh_config"), Prompts.NONE);
    }

    @AfterEach
    void closeConnector() {
        connector.close();
    }

    @Test
    void theUsersFileGoesBeforeTheSystemsAndEachIncludesFromItsOwnFolder() throws IOException {
        write(".ssh/config", "Include more ~/elsewhere");
        Files.write(write(".ssh/more"), "User mine\r\n".getBytes(UTF_16));
        write("elsewhere", "\uFEFFHostName real\r");
        write("etc/ssh_config", "Include more");
        write("etc/more", "User theirs", "Port 7");

        assertThat(target("node", "")).hasToString("mine@real port 7");
        assertThat(target("node", "-F none -l me")).hasToString("me@node port 22");
        assertThat(target("node", "-F ~/.ssh/more")).hasToString("mine@node port 22");
    }

    @Test
    void aFileIsReadOnce() throws IOException {
        Path config = write(".ssh/config", "Port 7");
        target("first", "");
        Files.delete(config);

        assertThat(target("second", "").port()).isEqualTo(7);
    }

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "refused-config.txt", delimiter = '|', quoteCharacter = '`')
    void aFaultIsNamedWithItsLineAndOnlyWhereItApplies(String lines, String message) throws IOException {
        Path config = write(".ssh/config", lines.split("; "));

        assertThat(target("good", "").host()).isEqualTo("good");
        assertThatThrownBy(() -> endpoint("bad", ""))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message.replace("CONFIG", config.toString()));
    }

    @Test
    void whatWeLackCanBeTurnedOffByAnEarlierValue() throws IOException {
        write("etc/ssh_config", "PKCS11Provider token.so", "UseKeychain yes");

        assertThat(target("node", "-o PKCS11Provider=none").host()).isEqualTo("node");
    }

    @Test
    void aFileThatAnyoneCanChangeIsRefused() throws IOException {
        Files.setPosixFilePermissions(write(".ssh/config", "Port 7"), PosixFilePermissions.fromString("rw-rw-rw-"));

        assertThatThrownBy(() -> endpoint("node", "")).hasMessageContaining("chmod go-w");
    }

    @Test
    void aFileThatIncludesItselfIsRefused() throws IOException {
        write(".ssh/config", "Include config");

        assertThatThrownBy(() -> endpoint("node", "")).hasMessageContaining("nested too deeply");
    }

    @Test
    void aCommandRunsOnlyAsAHostIsContactedAndOnceForAll() throws IOException {
        write(".ssh/config", "Match exec \"echo ran >>%d/log\"", "Tag inside", "Match tagged=ins*", "Port 7");

        endpoint("first", "");
        assertThat(home.resolve("log")).doesNotExist();

        assertThat(List.of(target("first", ""), target("second", ""))).allMatch(target -> target.port() == 7);
        assertThat(home.resolve("log")).hasContent("ran");
    }

    @Test
    void aJumpHostHasItsOwnSettingsAndIsTheSameForAllHostsBehindIt() throws IOException {
        write(".ssh/config", "Host gate", "HostName outer", "IdentityFile /gate", "Host node*", "ProxyJump %r@gate");

        Route route = target("node1", "-l me -p 7 -i /node -o StrictHostKeyChecking=no")
                .route();

        SshTarget gate = ((Route.Jump) route).host();
        assertThat(gate).hasToString("me@outer port 22");
        assertThat(gate.credentials().keyFiles()).containsExactly(Path.of("/gate"));
        assertThat(gate.trust().acceptNew()).isFalse();
        assertThat(target("node2", "-l me").route()).isEqualTo(route);
    }

    @Test
    void aProxyCommandMayReachANameThatIsNoAddress() throws IOException {
        write(".ssh/config", "Host cluster:*", "ProxyCommand relay --target %h --port=%p %r 100%%");

        assertThat(((Route.Command) target("cluster:abc_i-1", "-l me").route()).text())
                .isEqualTo("relay --target cluster:abc_i-1 --port=22 me 100%");
    }

    @Test
    void aShortNameGetsTheFirstDomainThatHasItAndIsMatchedAgain() throws IOException {
        write(".ssh/config", "CanonicalizeHostname yes", "CanonicalDomains a.test b.test", "Host *.b.test", "Port 7");
        Probes nameServer = new Probes() {
            @Override
            public boolean succeeds(Setting command) {
                return false;
            }

            @Override
            public boolean resolves(String name) {
                return name.equals("node.b.test");
            }
        };
        Resolution.Sources sources =
                new Resolution.Sources(Map.of("HOME", home.toString()), home.resolve("absent"), new ConfigFiles());

        assertThat(SshSettings.target(endpoint("node", "-l me").command(), sources, nameServer))
                .hasToString("me@node.b.test port 7");
        assertThat(SshSettings.target(endpoint("other", "-l me").command(), sources, nameServer))
                .hasToString("me@other port 22");
    }

    private Path write(String name, String... lines) throws IOException {
        Files.createDirectories(home.resolve(name).getParent());
        return Files.write(home.resolve(name), List.of(lines));
    }

    private Endpoint.Ssh endpoint(String host, String arguments) {
        return (Endpoint.Ssh) connector.endpoint(
                host, name -> name.equals("ansible_ssh_common_args") ? Optional.of(arguments) : Optional.empty());
    }

    private SshTarget target(String host, String arguments) {
        return connector.target(endpoint(host, arguments));
    }
}
