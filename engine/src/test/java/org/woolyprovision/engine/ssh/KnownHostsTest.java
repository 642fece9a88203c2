package org.woolyprovision.engine.ssh;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class KnownHostsTest {
    private static final PublicKey KEY = newKey();
    private static final PublicKey OTHER = newKey();

    @TempDir
    private Path folder;

    private final KnownHosts knownHosts = new KnownHosts();

    @ParameterizedTest(name = "{0} and {1}")
    @CsvFileSource(resources = "host-patterns.txt", delimiter = ';')
    void patternsMatchAsInOpenSsh(String patterns, String name, boolean matches) throws Exception {
        Files.writeString(file(), patterns + " " + text(KEY) + "\n");

        assertThat(keygen("-F", name) == 0).as("OpenSSH's answer").isEqualTo(matches);
        assertThat(knownHosts.about(name, trust(false))).hasSize(matches ? 1 : 0);
    }

    @Test
    void hashedNamesAreFoundFromManyThreads() throws Exception {
        Files.write(
                file(),
                IntStream.range(0, 100)
                        .mapToObj(n -> "gpu" + n + " " + text(KEY))
                        .toList());
        assertThat(keygen("-H")).isZero();
        assertThat(file()).content().doesNotContain("gpu1 ");

        IntStream.range(0, 100)
                .parallel()
                .forEach(n -> assertThat(knownHosts.about("gpu" + n, trust(false)))
                        .extracting(KnownHost::line)
                        .containsExactly(n + 1));
    }

    @Test
    void aFileIsReadHoweverItWasSavedAndDamagedLinesArePassedOver() throws IOException {
        Files.writeString(
                file(),
                "\uFEFFgpu01\t" + text(KEY) + " \r\n# gpu01 " + text(OTHER) + "\r\n\r\ngpu01 ssh-rsa !!\r\ngpu01\r\n"
                        + "@revoked\r\n@other gpu01 " + text(OTHER) + "\r\n  @revoked\tgpu01  " + text(OTHER) + " old");

        assertThat(knownHosts.about("gpu01", trust(false)))
                .extracting(KnownHost::line)
                .containsExactly(1, 8);
    }

    @Test
    void aRevokedKeyIsRefusedEvenWhenNewKeysAreAccepted() throws IOException {
        Files.writeString(file(), "@revoked * " + text(KEY));
        HostKeyCheck check = check("gpu01", true);

        assertThat(check.verify("", 0, KEY)).isFalse();
        assertThat(check.refusal()).get().asString().contains("revoked by " + file() + ":1");
    }

    @Test
    void theRecordedKindsOfKeyAreAskedForFirst() throws IOException {
        Files.writeString(file(), "gpu01 " + text(KEY) + "\n@cert-authority ctl " + text(OTHER));

        assertThat(check("GPU01", false).findExistingAlgorithms("", 0)).containsExactly("ssh-ed25519");
        assertThat(check("ctl", false).findExistingAlgorithms("", 0))
                .isNotEmpty()
                .allMatch(type -> type.contains("-cert-"));
        assertThat(check("cpu01", false).findExistingAlgorithms("", 0)).isEmpty();
    }

    @Test
    void newHostsAreRecordedOnceEachAfterALastLineWithNoEnd() throws Exception {
        Files.writeString(file(), "ctl " + text(OTHER));

        assertThat(IntStream.range(0, 100)
                        .parallel()
                        .allMatch(n -> check("gpu" + n / 2, true).verify("", 0, KEY)))
                .isTrue();

        assertThat(Files.readAllLines(file())).hasSize(51).startsWith("ctl " + text(OTHER));
        assertThat(keygen("-F", "gpu49")).isZero();
    }

    @Test
    void ofTwoKeysForOneNewHostOnlyTheFirstIsAccepted() {
        HostKeyCheck first = check("gpu01", true);
        HostKeyCheck second = check("gpu01", true);

        assertThat(first.verify("", 0, KEY)).isTrue();
        assertThat(second.verify("", 0, OTHER)).isFalse();
        assertThat(second.refusal()).get().asString().contains("has changed");
    }

    @Test
    void aNewKeyThatCannotBeRecordedIsRefused() throws IOException {
        Files.createDirectory(file());
        HostKeyCheck check = check("gpu01", true);

        assertThat(check.verify("", 0, KEY)).isFalse();
        assertThat(check.refusal()).get().asString().contains("cannot be recorded in " + file());
    }

    private Path file() {
        return folder.resolve("known_hosts");
    }

    private SshTarget.Trust trust(boolean acceptNew) {
        return new SshTarget.Trust(
                List.of(file()), List.of(), List.of(), acceptNew, false, Optional.empty(), Policy.USUAL);
    }

    private HostKeyCheck check(String host, boolean acceptNew) {
        return new HostKeyCheck(
                knownHosts, new SshTarget(host, 22, "admin", false, null, null, trust(acceptNew), null));
    }

    private int keygen(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("ssh-keygen", "-f", file().toString()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).start().waitFor();
    }

    private static String text(PublicKey key) {
        return KeyBlob.of(key).type() + " " + KeyBlob.of(key).base64();
    }

    private static PublicKey newKey() {
        try {
            return KeyPairGenerator.getInstance("Ed25519").generateKeyPair().getPublic();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
