package org.woolyprovision.engine.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.woolyprovision.engine.ambient.Ambient;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.input.SizeLimit;
import org.woolyprovision.engine.secret.Secrets;

/** The passwords of one command, and what it has decrypted with them. */
public final class Vault {

    private static final Ambient<Vault> OPEN = new Ambient<>();

    private final List<Password> passwords = new CopyOnWriteArrayList<>();

    /** A key is slow to derive on purpose, and each host asks for the same values. */
    private final Map<String, Optional<byte[]>> opened = new ConcurrentHashMap<>();

    private volatile boolean byLabelOnly;

    /** Decrypts for {@code work}, on this thread and on those that it starts, and keeps its {@link Secrets}. */
    public <T> T during(Supplier<T> work) {
        return OPEN.during(this, () -> new Secrets().during(work));
    }

    /** That of the command in hand, or else one with no passwords. */
    public static Vault current() {
        return Objects.requireNonNullElseGet(OPEN.get(), Vault::new);
    }

    public void add(Password password) {
        passwords.add(password);
        opened.clear();
    }

    public List<Password> passwords() {
        return List.copyOf(passwords);
    }

    /** From now on, a password is tried only on data that bears its label. */
    public void matchLabels() {
        byLabelOnly = true;
    }

    public static boolean isEncrypted(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return Envelope.isOne(in.readNBytes(Envelope.MARK.length()));
        }
    }

    /** The bytes of a file that is copied, rendered or looked up. If it is encrypted, all of it is a secret. */
    public static byte[] contentOf(Path file, SizeLimit limit) throws IOException {
        byte[] bytes = limit.read(file, file.toString());
        if (!Envelope.isOne(bytes)) {
            return bytes;
        }
        byte[] content = current().decrypt(bytes, file.toString());
        Secrets.addFile(content);
        return content;
    }

    /** The text of a {@code !vault} value, which is a secret from now on. */
    public static String valueOf(String envelope) {
        String value = new String(current().decrypt(envelope.getBytes(UTF_8), "this encrypted value"), UTF_8);
        Secrets.addWhole(value);
        return value;
    }

    /** The caller tells {@link Secrets} what in the result is one. {@code what} names the data in errors. */
    public byte[] decrypt(byte[] data, String what) {
        return opened.computeIfAbsent(new String(data, UTF_8), text -> open(Envelope.parse(text, what)))
                .orElseThrow(() -> locked(Envelope.parse(new String(data, UTF_8), what), what))
                .clone();
    }

    private Optional<byte[]> open(Envelope envelope) {
        return passwords.stream()
                .filter(password -> !byLabelOnly || password.label().equals(envelope.label()))
                .sorted(Comparator.comparing(password -> !password.label().equals(envelope.label())))
                .map(envelope::open)
                .flatMap(Optional::stream)
                .findFirst();
    }

    private InputException locked(Envelope envelope, String what) {
        boolean labelled = !envelope.label().equals(Password.DEFAULT_LABEL);
        String flag = labelled ? "--vault-id " + envelope.label() + "@FILE" : "--vault-password-file FILE";
        return passwords.isEmpty()
                ? new InputException(
                        what + " needs a vault password, and none was given", "give " + flag + ", or --ask-vault-pass")
                : new InputException(
                        "no vault password that was given opens " + what,
                        "give the right one with " + flag + "; if it is right, the encrypted text was altered");
    }
}
