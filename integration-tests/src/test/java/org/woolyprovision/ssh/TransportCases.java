package org.woolyprovision.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.woolyprovision.ssh.Shells.ask;
import static org.woolyprovision.ssh.Shells.assertCarriesAnyByte;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.engine.connect.Connector;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.transport.Become;
import org.woolyprovision.engine.transport.Connection;
import org.woolyprovision.engine.transport.Prompts;
import org.woolyprovision.engine.transport.ShellChannel;
import org.woolyprovision.engine.transport.UnreachableException;

/** Host keys, keys, shells and sudo on a direct connection. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class TransportCases extends SshFixture {
    private static final Optional<Become> ROOT = Optional.of(new Become("root", Optional.empty()));

    private static CompletableFuture<Throwable> stuckSudo;

    /** This takes the whole time limit, so it runs beside the other tests. */
    @BeforeAll
    static void startStuckSudo(@TempDir Path emptyHome) {
        stuckSudo = failureOf(() -> {
            try (Sshd server = host.serve();
                    Connector connector = new Connector(
                            Map.of("HOME", emptyHome.toString()), emptyHome.resolve("ssh_config"), Prompts.NONE)) {
                Map<String, Object> settings = Map.of(
                        "ansible_port",
                        server.port(),
                        "ansible_user",
                        "slow",
                        "ansible_password",
                        SshHost.PASSWORD,
                        "ansible_ssh_args",
                        "-o StrictHostKeyChecking=accept-new -o GlobalKnownHostsFile=none");
                connector
                        .open(connector.endpoint("127.0.0.1", name -> Optional.ofNullable(settings.get(name))))
                        .openShell(rootWith(SshHost.PASSWORD));
            }
        });
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aSudoThatNeitherAsksNorAnswersIsGivenUp() {
        assertThat(stuckSudo.join()).isInstanceOf(TaskFailure.class).hasMessageContaining("did not start a shell");
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvFileSource(resources = "host-keys.txt", delimiter = '|')
    void hostKeysAreJudgedAsOpenSshJudgesThem(String shown, String lines, String outcome) throws IOException {
        if (!shown.equals("plain")) {
            serve("HostCertificate=/keys/" + shown + ".certificate");
        }
        String text = Pattern.compile("<(\\w+)>")
                .matcher(lines.replace("hashed; ", "").replace("; ", "\n").replace("HOST", sshd.name()))
                .replaceAll(key -> keys.publicKey(key.group(1)));
        Files.writeString(knownHosts(), text + "\n");
        if (lines.startsWith("hashed")) {
            keys.keygen("-H", "-f", knownHosts().toString());
        }
        // With no key to offer, both clients stop at the login if they believed the host.
        useKey("absent");

        String openSsh = keys.run(
                        Map.of(),
                        List.of(
                                "ssh",
                                "-Fnone",
                                "-oBatchMode=yes",
                                "-oPreferredAuthentications=none",
                                "-oIdentityFile=none",
                                "-oStrictHostKeyChecking=yes",
                                "-oGlobalKnownHostsFile=/dev/null",
                                "-oUserKnownHostsFile=" + knownHosts(),
                                "-p" + sshd.port(),
                                "admin@127.0.0.1"))
                .stdout();

        assertThat(openSsh)
                .contains(
                        switch (outcome) {
                            case "accepted" -> "Permission denied";
                            case "has changed" -> "HAS CHANGED";
                            case "is revoked" -> "REVOKED";
                            default -> "Host key verification failed";
                        });
        assertThat(unreachable("admin")).contains(outcome.equals("accepted") ? "refused the login" : outcome);
    }

    @Test
    void anUnknownKeyIsShownByItsFingerprintAndRecordedOnlyOnRequest() throws IOException {
        Files.delete(knownHosts());
        assertThat(unreachable("admin")).contains(keys.fingerprint("host_ed25519"), "StrictHostKeyChecking=accept-new");
        assertThat(knownHosts()).doesNotExist();

        variables.put("ansible_ssh_common_args", "-o StrictHostKeyChecking=accept-new");
        assertThat(whoAmI("admin")).isEqualTo("admin");
        assertThat(keys.keygen("-l", "-F", sshd.name(), "-f", knownHosts().toString()))
                .contains(keys.fingerprint("host_ed25519"));
    }

    @Test
    void aChangedKeyIsRefusedEvenWithCheckingOff() throws IOException {
        Files.writeString(knownHosts(), sshd.name() + " " + keys.publicKey("stranger"));
        variables.put("ansible_host_key_checking", false);
        assertThat(unreachable("admin")).contains("has changed", knownHosts() + ":1", "-R '" + sshd.name() + "'");
    }

    @ParameterizedTest
    @FieldSource("org.woolyprovision.ssh.Keys#AUTHORISED")
    @ValueSource(strings = {"signed", "signed_rsa"})
    void eachKindOfKeyLogsIn(String key) throws IOException {
        useKey(key);
        assertThat(whoAmI("admin")).isEqualTo("admin");
    }

    @Test
    void aDefaultKeyIsFoundUnderHomeHoweverItWasSaved() throws IOException {
        variables.remove("ansible_ssh_private_key_file");
        String key = Files.readString(keys.path("rsa")).strip().replace("\n", " \r\n");
        Files.writeString(home.resolve(".ssh/id_rsa"), "\uFEFF" + key);
        assertThat(whoAmI("admin")).isEqualTo("admin");
    }

    @Test
    void aRefusedLoginNamesTheUserAndWhatWasTried() {
        useKey("stranger");
        variables.put("ansible_ssh_common_args", "-i " + keys.path("absent") + " -i " + keys.path("authorized_keys"));
        assertThat(unreachable("admin"))
                .contains("login as admin", "Tried: " + keys.path("stranger") + ".", "absent does not exist")
                .contains("authorized_keys is a public key");
    }

    @ParameterizedTest
    @ValueSource(strings = {"locked", "locked_pem"})
    void aKeyWithAPassphrasePointsToTheAgent(String key) {
        useKey(key);
        assertThat(unreachable("admin")).contains("has a passphrase", "ssh-add " + keys.path(key));
    }

    @ParameterizedTest
    @ValueSource(strings = {"rsa", "ecdsa521", "signed_rsa"})
    void theAgentSigns(String key) throws IOException {
        variables.remove("ansible_ssh_private_key_file");
        startAgent(key);
        assertThat(whoAmI("admin")).isEqualTo("admin");
    }

    @Test
    void aNamedKeyIsPickedFromAnAgentThatHoldsMoreThanTheServerWillTry() throws IOException {
        serve("MaxAuthTries=2");
        startAgent("stranger", "host_rsa", "host_ecdsa", "unlocked");
        variables.remove("ansible_ssh_private_key_file");
        assertThat(unreachable("admin")).contains("agent key stranger", "IdentitiesOnly=yes");
        useKey("locked");
        assertThat(whoAmI("admin")).isEqualTo("admin");

        useKey("authority");
        variables.put("ansible_ssh_common_args", "-o IdentitiesOnly=yes");
        assertThat(unreachable("admin")).doesNotContain("agent key");
    }

    @ParameterizedTest
    @ValueSource(strings = {"KbdInteractiveAuthentication=no", "PasswordAuthentication=no"})
    void aPasswordLogsIn(String option) throws IOException {
        serve(option);
        useKey("stranger");
        variables.put("ansible_password", SshHost.PASSWORD);
        assertThat(whoAmI("asked")).isEqualTo("asked");
    }

    @Test
    void aWrongPasswordIsNotShown() {
        useKey("stranger");
        variables.put("ansible_password", "wrong-secret");
        assertThat(unreachable("asked")).contains("the password").doesNotContain("wrong-secret");
    }

    @Test
    void aServerWithOnlyOldAlgorithmsIsRefusedWithTheirNames() throws IOException {
        serve("Ciphers=aes128-cbc");
        assertThat(unreachable("admin")).contains("shares no Cipher algorithm", "offers aes128-cbc");
    }

    @ParameterizedTest
    @CsvSource({
        "ecdh-sha2-nistp384, aes256-ctr, hmac-sha2-512",
        "diffie-hellman-group14-sha256, aes256-gcm@openssh.com, hmac-sha2-256-etm@openssh.com"
    })
    void aHardenedServerIsReached(String exchange, String cipher, String mac) throws IOException {
        serve("KexAlgorithms=" + exchange, "Ciphers=" + cipher, "MACs=" + mac);
        assertThat(whoAmI("admin")).isEqualTo("admin");
    }

    @ParameterizedTest
    @ValueSource(strings = {"admin", "chatty", "seashell", "terminal", "asked", "askedterminal"})
    void aShellStartsCleanWithAndWithoutSudo(String user) throws IOException {
        Connection connection = connect(user);
        ShellChannel own = connection.openShell(Optional.empty());
        ShellChannel root = connection.openShell(user.startsWith("asked") ? rootWith(SshHost.PASSWORD) : ROOT);

        assertThat(ask(own, "id -un")).isEqualTo(user);
        assertThat(ask(root, "echo $(id -un) $HOME")).isEqualTo("root /root");
        assertCarriesAnyByte(own, 100_000);
        assertCarriesAnyByte(root, 100_000);
        assertThat(root.errors()).isEmpty();

        root.input().close();
        assertThat(root.output().read()).isEqualTo(-1);
    }

    @Test
    void aPasswordThatSudoDoesNotAskForNeverReachesTheShell() throws IOException {
        ShellChannel shell = connect("admin").openShell(rootWith("echo leaked"));
        assertThat(ask(shell, "id -un")).isEqualTo("root");
    }

    @Test
    void theSudoPasswordIsInNoProcessArgumentsOrEnvironment() throws IOException {
        ShellChannel shell = connect("askedterminal").openShell(rootWith(SshHost.PASSWORD));
        assertThat(ask(shell, "cat /proc/[0-9]*/cmdline /proc/[0-9]*/environ | tr '\\0\\n' '  '; echo"))
                .contains("sudo -H")
                .doesNotContain("w0rd");
    }

    @Test
    void anOrdinaryUserCanBeBecomeFromAClosedHome() throws IOException {
        ShellChannel shell = connect("admin").openShell(Optional.of(new Become("outsider", Optional.empty())));
        assertThat(ask(shell, "echo $(id -un) $(pwd)")).isEqualTo("outsider /");
    }

    @Test
    void noSudoIsNeededToBeOneself() throws IOException {
        ShellChannel shell = connect("lost").openShell(Optional.of(new Become("lost", Optional.empty())));
        assertThat(ask(shell, "id -un")).isEqualTo("lost");
    }

    @ParameterizedTest(name = "{0} as {1}: {3}")
    @CsvFileSource(resources = "sudo-refusals.txt", delimiter = '|')
    void aRefusedSudoFailsTheTaskAndKeepsTheConnection(String user, String target, String password, String message)
            throws IOException {
        Connection connection = connect(user);
        Optional<String> given = Optional.ofNullable(password).map(word -> word.replace("right", SshHost.PASSWORD));

        assertThatThrownBy(() -> connection.openShell(Optional.of(new Become(target, given))))
                .isInstanceOf(TaskFailure.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("w0rd");
        assertThat(ask(connection.openShell(Optional.empty()), "id -un")).isEqualTo(user);
    }

    @Test
    void anAccountWithoutAShellIsUnreachable() {
        assertThatThrownBy(() -> connect("retired").openShell(ROOT))
                .isInstanceOf(UnreachableException.class)
                .hasMessageContainingAll("ended before it started /bin/sh", "This account is closed");
    }

    @Test
    void largeTransfersSurviveNewKeysAndAFloodOfErrors() throws IOException {
        serve("RekeyLimit=3M");
        ShellChannel shell = connect("admin").openShell(ROOT);
        assertThat(ask(shell, "head -c 5000000 /dev/zero >&2; echo last words >&2; echo done"))
                .isEqualTo("done");
        assertCarriesAnyByte(shell, 12_000_000);
        assertThat(shell.errors()).endsWith("last words\n").hasSizeLessThan(10_000);
    }

    @Test
    void closingAShellWakesItsThreadsAndSparesTheOthers() throws IOException {
        Connection connection = connect("admin");
        ShellChannel other = connection.openShell(ROOT);
        ShellChannel busy = connection.openShell(ROOT);
        ShellChannel loud = connection.openShell(ROOT);
        assertThat(ask(busy, "echo busy; sleep 600")).isEqualTo("busy");
        assertThat(ask(loud, "yes")).isEqualTo("y");
        CompletableFuture<Throwable> writer = writeForever(busy);

        CompletableFuture.runAsync(busy::close, CompletableFuture.delayedExecutor(500, TimeUnit.MILLISECONDS));
        assertThat(busy.output().read()).isEqualTo(-1);
        loud.close();

        assertThat(writer.join()).isInstanceOf(IOException.class);
        assertThat(ask(other, "id -un")).isEqualTo("root");
    }

    @Test
    void anIdleHostIsKeptAndOneThatDiesDuringAnUploadIsNoticed() throws IOException {
        variables.put("ansible_ssh_common_args", "-o ServerAliveInterval=1 -o ServerAliveCountMax=2");
        Connection connection = connect("admin");
        ShellChannel shell = connection.openShell(ROOT);
        assertThat(ask(shell, "sleep 4.5; echo awake; cat >/dev/null")).isEqualTo("awake");

        sshd.freeze();
        CompletableFuture<Throwable> writer = writeForever(shell);

        assertThatThrownBy(() -> shell.output().read()).hasMessageContaining("has not answered for 3 s");
        assertThat(writer.join()).hasMessageContaining("has not answered");
        assertThatThrownBy(() -> connection.openShell(ROOT)).isInstanceOf(UnreachableException.class);
    }

    private static CompletableFuture<Throwable> writeForever(ShellChannel shell) {
        return failureOf(() -> {
            while (true) {
                shell.input().write(new byte[65_536]);
            }
        });
    }

    private static CompletableFuture<Throwable> failureOf(ThrowingCallable work) {
        return CompletableFuture.supplyAsync(() -> catchThrowable(work), task -> new Thread(task).start());
    }

    private static Optional<Become> rootWith(String password) {
        return Optional.of(new Become("root", Optional.of(password)));
    }
}
