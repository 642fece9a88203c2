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
import net.schmizz.sshj.userauth.password.PasswordUtils;
import org.woolyprovision.engine.shell.ShellWords;

/**
 * What can be read of one key without asking anyone. The public half alone is enough to find the key in an agent.
 *
 * @param name the file, or the variable that holds the key
 * @param locked the key's text, if it needs a passphrase
 * @param obstacle why there is no private key, and what to do about it
 */
record KeyFile(
        String name,
        Optional<KeyBlob> publicKey,
        Optional<KeyBlob> certificate,
        Optional<PrivateKey> privateKey,
        Optional<String> locked,
        String obstacle) {
    private static final String OPENSSH_HEADER = "-----BEGIN OPENSSH PRIVATE KEY-----";
    private static final String OPENSSH_MAGIC = "openssh-key-v1\0";

    static KeyFile read(Path path) {
        KeyFile file;
        try {
            file = parse(path.toString(), TextFiles.lines(path));
        } catch (NoSuchFileException e) {
            file = unusable(path.toString(), Optional.empty(), "does not exist");
        } catch (IOException e) {
            file = unusable(path.toString(), Optional.empty(), "cannot be read; check its owner and mode");
        }
        return new KeyFile(
                file.name,
                file.publicKey.or(() -> KeyBlob.read(Path.of(path + ".pub"))),
                KeyBlob.read(Path.of(path + "-cert.pub")),
                file.privateKey,
                file.locked,
                file.obstacle);
    }

    static KeyFile parse(String name, List<String> lines) {
        String text = String.join("\n", lines);
        Optional<KeyBlob> publicOnly = KeyBlob.parse(text);
        if (publicOnly.isPresent()) {
            return unusable(
                    name, publicOnly, "is a public key, and the agent lacks its other half; name the private key");
        }
        try {
            if (lines.contains(OPENSSH_HEADER)) {
                return readOpenSsh(name, lines);
            }
            return text.contains("BEGIN ENCRYPTED") || text.contains(",ENCRYPTED")
                    ? locked(name, Optional.empty(), text)
                    : load(name, text, "", Optional.empty());
        } catch (IOException | RuntimeException e) {
            // sshj reports a damaged key by several kinds of unchecked exception.
            return unusable(name, Optional.empty(), "is not an Ed25519, ECDSA or RSA key in OpenSSH or PEM format");
        }
    }

    /** Nothing if the passphrase is wrong. */
    Optional<KeyFile> unlock(String passphrase) {
        try {
            return Optional.of(load(name, locked.orElseThrow(), passphrase, certificate));
        } catch (IOException | RuntimeException e) {
            return Optional.empty();
        }
    }

    KeyFile withObstacle(String reason) {
        return new KeyFile(name, publicKey, certificate, Optional.empty(), Optional.empty(), reason);
    }

    String useAgent() {
        return useAgent(name);
    }

    private static KeyFile readOpenSsh(String name, List<String> lines) throws IOException {
        String body = lines.stream()
                .skip(lines.indexOf(OPENSSH_HEADER) + 1L)
                .takeWhile(line -> !line.startsWith("-----"))
                .collect(Collectors.joining());
        Buffer.PlainBuffer header = new Buffer.PlainBuffer(Base64.getDecoder().decode(body));
        header.readRawBytes(new byte[OPENSSH_MAGIC.length()]);
        if (header.readString().equals("none")) {
            return load(name, String.join("\n", lines), "", Optional.empty());
        }
        // The key derivation's name and options, and the number of keys, come before the public key.
        header.readString();
        header.readBytes();
        header.readUInt32();
        return locked(name, KeyBlob.decode(header.readBytes()), String.join("\n", lines));
    }

    private static KeyFile load(String name, String text, String passphrase, Optional<KeyBlob> certificate)
            throws IOException {
        FileKeyProvider provider = text.contains(OPENSSH_HEADER) ? new OpenSSHKeyV1KeyFile() : new PKCS8KeyFile();
        provider.init(new StringReader(text), PasswordUtils.createOneOff(passphrase.toCharArray()));
        Optional<KeyBlob> publicKey = Optional.of(KeyBlob.of(provider.getPublic()));
        if (provider.getPrivate() instanceof SecurityKeyPrivateKey) {
            return unusable(name, publicKey, "is on a security key; " + useAgent(name));
        }
        return new KeyFile(name, publicKey, certificate, Optional.of(provider.getPrivate()), Optional.empty(), "");
    }

    private static KeyFile locked(String name, Optional<KeyBlob> publicKey, String text) {
        return new KeyFile(name, publicKey, Optional.empty(), Optional.empty(), Optional.of(text), "has a passphrase");
    }

    private static String useAgent(String name) {
        return "load it into the agent with: "
                + ShellWords.join(List.of("ssh-add", name.startsWith("/") ? name : "FILE"));
    }

    private static KeyFile unusable(String name, Optional<KeyBlob> publicKey, String obstacle) {
        return new KeyFile(name, publicKey, Optional.empty(), Optional.empty(), Optional.empty(), obstacle);
    }

    @Override
    public String toString() {
        return name;
    }
}
