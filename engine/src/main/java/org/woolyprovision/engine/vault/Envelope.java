package org.woolyprovision.engine.vault;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.woolyprovision.engine.diagnostic.InputException;

/** Encrypted data in Ansible Vault's format 1.1, or 1.2, which adds a label. */
public final class Envelope {
    static final String MARK = "$ANSIBLE_VAULT";

    private static final String CIPHER = "AES256";
    private static final int ROUNDS = 10_000;
    private static final int KEY = 32;
    private static final int BLOCK = 16;
    private static final int LINE = 80;
    private static final HexFormat HEX = HexFormat.of();
    private static final SecureRandom RANDOM = new SecureRandom();

    private final String label;
    private final byte[] salt;
    private final byte[] signature;
    private final byte[] encrypted;

    private Envelope(String label, byte[] salt, byte[] signature, byte[] encrypted) {
        this.label = label;
        this.salt = salt;
        this.signature = signature;
        this.encrypted = encrypted;
    }

    public static boolean isOne(byte[] bytes) {
        return new String(bytes, 0, Math.min(bytes.length, MARK.length()), US_ASCII).equals(MARK);
    }

    /** {@code what} names the text in errors. */
    static Envelope parse(String text, String what) {
        String[] lines = text.strip().split("[\r\n]+", 2);
        String[] header = lines[0].strip().split("\\s*;\\s*", -1);
        if (header.length < 3 || !header[0].equals(MARK) || lines.length < 2) {
            throw new InputException(
                    what + " does not start with a line such as " + MARK + ";1.1;" + CIPHER,
                    "keep the lines that \"vault encrypt\" wrote; in YAML, put them under \"!vault |\"");
        }
        if (!Set.of("1.1", "1.2").contains(header[1]) || !header[2].equals(CIPHER)) {
            throw new InputException(
                    what + " is not in vault format 1.1 or 1.2 with " + CIPHER,
                    "encrypt it anew with a current Ansible");
        }
        try {
            String[] parts = new String(HEX.parseHex(lines[1].replaceAll("\\s+", "")), US_ASCII).split("\n", 3);
            if (parts.length == 3) {
                return new Envelope(
                        header.length > 3 ? header[3] : Password.DEFAULT_LABEL,
                        HEX.parseHex(parts[0]),
                        HEX.parseHex(parts[1]),
                        HEX.parseHex(parts[2]));
            }
        } catch (IllegalArgumentException e) {
            throw damaged(what);
        }
        throw damaged(what);
    }

    private static InputException damaged(String what) {
        return new InputException(
                what + " is damaged: its encrypted part is cut short, or holds more than hexadecimal digits",
                "restore it, and look for the marks of a merge");
    }

    /** The text of an encrypted file. */
    public static String seal(byte[] content, Password password) {
        byte[] salt = new byte[KEY];
        RANDOM.nextBytes(salt);
        int padding = BLOCK - content.length % BLOCK;
        byte[] padded = Arrays.copyOf(content, content.length + padding);
        Arrays.fill(padded, content.length, padded.length, (byte) padding);
        String body;
        try {
            byte[] keys = password.derive(salt, ROUNDS, 2 * KEY + BLOCK);
            byte[] encrypted = crypt(keys, padded);
            body = HEX.formatHex(Stream.of(salt, sign(keys, encrypted), encrypted)
                    .map(HEX::formatHex)
                    .collect(Collectors.joining("\n"))
                    .getBytes(US_ASCII));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java has AES and HMAC-SHA256", e);
        }
        boolean labelled = !password.label().equals(Password.DEFAULT_LABEL);
        StringBuilder text =
                new StringBuilder(MARK + (labelled ? ";1.2;" + CIPHER + ";" + password.label() : ";1.1;" + CIPHER));
        for (int start = 0; start < body.length(); start += LINE) {
            text.append('\n').append(body, start, Math.min(body.length(), start + LINE));
        }
        return text.append('\n').toString();
    }

    String label() {
        return label;
    }

    /** Empty if the password is another, or the data was altered. */
    Optional<byte[]> open(Password password) {
        try {
            byte[] keys = password.derive(salt, ROUNDS, 2 * KEY + BLOCK);
            if (encrypted.length == 0 || !MessageDigest.isEqual(sign(keys, encrypted), signature)) {
                return Optional.empty();
            }
            byte[] padded = crypt(keys, encrypted);
            int padding = padded[padded.length - 1];
            return padding < 1 || padding > Math.min(BLOCK, padded.length)
                    ? Optional.empty()
                    : Optional.of(Arrays.copyOf(padded, padded.length - padding));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java has AES and HMAC-SHA256", e);
        }
    }

    /** In counter mode, one operation goes both ways. */
    private static byte[] crypt(byte[] keys, byte[] data) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
        cipher.init(
                Cipher.ENCRYPT_MODE, new SecretKeySpec(keys, 0, KEY, "AES"), new IvParameterSpec(keys, 2 * KEY, BLOCK));
        return cipher.doFinal(data);
    }

    private static byte[] sign(byte[] keys, byte[] data) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(keys, KEY, KEY, mac.getAlgorithm()));
        return mac.doFinal(data);
    }
}
