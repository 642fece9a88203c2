package org.woolyprovision.engine.ssh;

import com.hierynomus.sshj.userauth.fido.SecurityKeyPrivateKey;
import com.hierynomus.sshj.userauth.keyprovider.OpenSSHKeyV1KeyFile;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import net.schmizz.sshj.common.Buffer;
import net.schmizz.sshj.userauth.keyprovider.FileKeyProvider;
import net.schmizz.sshj.userauth.keyprovider.PKCS8KeyFile;
import org.woolyprovision.engine.shell.ShellWords;

/**
 * What can be read of one key file without asking anyone. The public half alone is enough to find the key in an agent.
 *
 * @param obstacle why there is no private key, and what to do about it
 */
record KeyFile(
        Path path,
        Optional<KeyBlob> publicKey,
        Optional<KeyBlob> certificate,
        Optional<PrivateKey> privateKey,
        String obstacle) {
    private static final String OPENSSH_HEADER = "-----BEGIN OPENSSH PRIVATE KEY-----";
    private static final String OPENSSH_MAGIC = "openssh-key-v1\0";

    static KeyFile read(Path path) {
        List<String> lines;
        try {
            lines = TextFiles.lines(path);
        } catch (NoSuchFileException e) {
            return unusable(path, Optional.empty(), "does not exist");
        } catch (IOException e) {
            return unusable(path, Optional.empty(), "cannot be read; check its owner and mode");
        }
        String text = String.join("\n", lines);
        Optional<KeyBlob> publicOnly = KeyBlob.parse(text);
        if (publicOnly.isPresent()) {
            return unusable(
                    path, publicOnly, "is a public key, and the agent lacks its other half; name the private key");
        }
        try {
            return lines.contains(OPENSSH_HEADER) ? readOpenSsh(path, lines) : readPem(path, text);
        } catch (IOException | RuntimeException e) {
            // sshj reports a damaged key by several kinds of unchecked exception.
            return unusable(path, Optional.empty(), "is not an Ed25519, ECDSA or RSA key in OpenSSH or PEM format");
        }
    }

    private static KeyFile readOpenSsh(Path path, List<String> lines) throws IOException {
        String body = lines.stream()
                .skip(lines.indexOf(OPENSSH_HEADER) + 1L)
                .takeWhile(line -> !line.startsWith("-----"))
                .collect(Collectors.joining());
        Buffer.PlainBuffer header = new Buffer.PlainBuffer(Base64.getDecoder().decode(body));
        header.readRawBytes(new byte[OPENSSH_MAGIC.length()]);
        if (header.readString().equals("none")) {
            return load(path, new OpenSSHKeyV1KeyFile(), String.join("\n", lines));
        }
        // The key derivation's name and options, and the number of keys, come before the public key.
        header.readString();
        header.readBytes();
        header.readUInt32();
        return locked(path, KeyBlob.decode(header.readBytes()));
    }

    private static KeyFile readPem(Path path, String text) throws IOException {
        return text.contains("BEGIN ENCRYPTED") || text.contains(",ENCRYPTED")
                ? locked(path, Optional.empty())
                : load(path, new PKCS8KeyFile(), text);
    }

    private static KeyFile load(Path path, FileKeyProvider provider, String text) throws IOException {
        provider.init(new StringReader(text));
        Optional<KeyBlob> publicKey = Optional.of(KeyBlob.of(provider.getPublic()));
        if (provider.getPrivate() instanceof SecurityKeyPrivateKey) {
            return unusable(path, publicKey, "is on a security key; " + useAgent(path));
        }
        return new KeyFile(path, publicKey, beside(path, "-cert.pub"), Optional.of(provider.getPrivate()), "");
    }

    private static KeyFile locked(Path path, Optional<KeyBlob> publicKey) {
        return unusable(path, publicKey, "has a passphrase; " + useAgent(path));
    }

    private static String useAgent(Path path) {
        return "load it into the agent with: " + ShellWords.join(List.of("ssh-add", path.toString()));
    }

    private static KeyFile unusable(Path path, Optional<KeyBlob> publicKey, String obstacle) {
        return new KeyFile(
                path, publicKey.or(() -> beside(path, ".pub")), beside(path, "-cert.pub"), Optional.empty(), obstacle);
    }

    private static Optional<KeyBlob> beside(Path path, String suffix) {
        try {
            return KeyBlob.parse(String.join("\n", TextFiles.lines(Path.of(path + suffix))));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
