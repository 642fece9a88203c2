package org.woolyprovision.engine.saved;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.local.AtomicFile;
import org.woolyprovision.engine.local.Reasons;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.yaml.Folders;

/** The random key that seals plans. It is kept apart from them, so that a plan alone lets nobody test a guess. */
public final class PlanKey {
    private static final int KEY_BYTES = 32;
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BYTES = 16;
    private static final int LARGEST_FILE = 1024;
    private static final Pattern TEXT = Pattern.compile("(?:\u00ef\u00bb\u00bf)?\\s*([0-9a-fA-F]{64})\\s*");
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Path file;
    private final byte[] key;

    private PlanKey(Path file, byte[] key) {
        this.file = file.toAbsolutePath();
        this.key = key;
    }

    public static PlanKey read(Path file) {
        try {
            Matcher text = TEXT.matcher(
                    Files.size(file) <= LARGEST_FILE && Files.isRegularFile(file)
                            ? Files.readString(file, ISO_8859_1)
                            : "");
            if (!text.matches()) {
                throw new InputException(
                        file + " is not a plan key, which is 64 hexadecimal digits",
                        "restore it, or name another file with --plan-key; it was left as it is");
            }
            return new PlanKey(file, HexFormat.of().parseHex(text.group(1)));
        } catch (IOException e) {
            throw new InputException(
                    "cannot read the plan key " + file + ": " + Reasons.of(e),
                    "make it readable to your user, or name another file with --plan-key");
        }
    }

    public static PlanKey readOrMake(Path file) {
        try {
            if (!Files.exists(file)) {
                make(file);
            }
        } catch (IOException e) {
            throw new InputException(
                    "cannot make the plan key " + file + ": " + Reasons.of(e),
                    "name a file in a folder of yours with --plan-key");
        }
        return read(file);
    }

    private static void make(Path file) throws IOException {
        AtomicFile.makeFolders(
                Folders.holding(file),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        AtomicFile.createPrivately(file, (HexFormat.of().formatHex(random(KEY_BYTES)) + "\n").getBytes(UTF_8));
    }

    Path file() {
        return file;
    }

    /** Tells a wrong key from a damaged plan. */
    String id() {
        return Content.of(key).sha256().substring(0, 16);
    }

    /** Hides {@code secret}, and makes any edit of it or of {@code open} show. */
    byte[] seal(byte[] secret, String open) {
        byte[] nonce = random(NONCE_BYTES);
        try {
            byte[] sealed = cipher(Cipher.ENCRYPT_MODE, nonce, open).doFinal(secret);
            return ByteBuffer.allocate(nonce.length + sealed.length)
                    .put(nonce)
                    .put(sealed)
                    .array();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java has AES-GCM", e);
        }
    }

    /** Empty if either part is not as it was sealed. */
    Optional<byte[]> unseal(byte[] sealed, String open) {
        if (sealed.length < NONCE_BYTES + TAG_BYTES) {
            return Optional.empty();
        }
        try {
            return Optional.of(cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(sealed, NONCE_BYTES), open)
                    .doFinal(sealed, NONCE_BYTES, sealed.length - NONCE_BYTES));
        } catch (AEADBadTagException e) {
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java has AES-GCM", e);
        }
    }

    private Cipher cipher(int mode, byte[] nonce, String open) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce));
        cipher.updateAAD(open.getBytes(UTF_8));
        return cipher;
    }

    private static byte[] random(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }
}
