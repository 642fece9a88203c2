package org.woolyprovision.engine.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The first field of a known_hosts line: one hashed name, or a list of patterns. */
record HostPatterns(String text) {
    private static final ThreadLocal<Mac> HMAC = ThreadLocal.withInitial(HostPatterns::newHmac);

    /** A negated pattern that matches rules the line out, whatever else matches. */
    boolean match(String name) {
        if (text.startsWith("|")) {
            return matchHashed(name);
        }
        boolean found = false;
        for (String pattern : text.toLowerCase(Locale.ROOT).split(",")) {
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
            Mac hmac = HMAC.get();
            hmac.init(new SecretKeySpec(Base64.getDecoder().decode(fields[2]), hmac.getAlgorithm()));
            return Arrays.equals(
                    hmac.doFinal(name.getBytes(UTF_8)), Base64.getDecoder().decode(fields[3]));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return false;
        }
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
