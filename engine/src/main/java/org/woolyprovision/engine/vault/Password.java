package org.woolyprovision.engine.vault;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A vault password, with the label that {@code --vault-id} gave it. */
public final class Password {
    public static final String DEFAULT_LABEL = "default";

    private final String label;
    private final byte[] bytes;

    public Password(String label, byte[] bytes) {
        this.label = label;
        this.bytes = bytes.clone();
    }

    public String label() {
        return label;
    }

    /** PBKDF2 with HMAC-SHA256. Java's own takes characters, and a password file may hold any bytes. */
    byte[] derive(byte[] salt, int rounds, int length) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(bytes, mac.getAlgorithm()));
        ByteArrayOutputStream key = new ByteArrayOutputStream();
        for (int block = 1; key.size() < length; block++) {
            mac.update(salt);
            byte[] link = ByteBuffer.allocate(Integer.BYTES).putInt(block).array();
            byte[] sum = new byte[mac.getMacLength()];
            for (int round = 0; round < rounds; round++) {
                link = mac.doFinal(link);
                for (int index = 0; index < sum.length; index++) {
                    sum[index] ^= link[index];
                }
            }
            key.writeBytes(sum);
        }
        return Arrays.copyOf(key.toByteArray(), length);
    }
}
