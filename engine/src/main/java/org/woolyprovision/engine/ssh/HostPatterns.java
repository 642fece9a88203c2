package org.woolyprovision.engine.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The first field of a known_hosts line: one hashed name, or a list of patterns. */
public record HostPatterns(String text) {
    private static final ThreadLocal<Mac> HMAC = ThreadLocal.withInitial(HostPatterns::newHmac);

    static HostPatterns hashed(String name) {
        byte[] salt = new byte[HMAC.get().getMacLength()];
        new SecureRandom().nextBytes(salt);
        try {
            Base64.Encoder base64 = Base64.getEncoder();
            return new HostPatterns(
                    "|1|" + base64.encodeToString(salt) + "|" + base64.encodeToString(hash(salt, name)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    boolean match(String name) {
        return text.startsWith("|") ? matchHashed(name) : listed(text.toLowerCase(Locale.ROOT), name);
    }

    /** For patterns with commas between them. */
    public static boolean listed(String patterns, String name) {
        return listed(List.of(patterns.split(",")), name);
    }

    /** A negated pattern that matches rules the name out, whatever else matches. */
    public static boolean listed(List<String> patterns, String name) {
        boolean found = false;
        for (String pattern : patterns) {
            if (pattern.startsWith("!") && glob(pattern.substring(1), name)) {
                return false;
            }
            found |= glob(pattern, name);
        }
        return found;
    }

    private boolean matchHashed(String name) {
        String[] fields = text.split("\\|", -1);
        if (fields.length != 4 || !fields[1].equals("1")) {
            return false;
        }
        try {
            Base64.Decoder base64 = Base64.getDecoder();
            return Arrays.equals(hash(base64.decode(fields[2]), name), base64.decode(fields[3]));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return false;
        }
    }

    private static byte[] hash(byte[] salt, String name) throws GeneralSecurityException {
        Mac hmac = HMAC.get();
        hmac.init(new SecretKeySpec(salt, hmac.getAlgorithm()));
        return hmac.doFinal(name.getBytes(UTF_8));
    }

    /** Matches {@code *} and {@code ?}, going back only to the last star. */
    static boolean glob(String pattern, String name) {
        int position = 0;
        int afterStar = -1;
        int resume = 0;
        int index = 0;
        while (index < name.length()) {
            char wanted = position < pattern.length() ? pattern.charAt(position) : '\0';
            if (wanted == '*') {
                afterStar = ++position;
                resume = index;
            } else if (wanted == '?' || wanted == name.charAt(index)) {
                position++;
                index++;
            } else if (afterStar >= 0) {
                position = afterStar;
                index = ++resume;
            } else {
                return false;
            }
        }
        return pattern.substring(position).chars().allMatch(c -> c == '*');
    }

    private static Mac newHmac() {
        try {
            return Mac.getInstance("HmacSHA1");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
