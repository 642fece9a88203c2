package org.woolyprovision.core.accounts;

import java.util.regex.Pattern;
import org.woolyprovision.engine.plan.Content;

/**
 * What is known of an account's password.
 *
 * @param digest the SHA-256 of its hash, without the marks that lock it
 */
record Password(String digest, boolean locked) {
    /** That of a new account. */
    static final Password NONE = of("!");

    private static final Pattern HASH = Pattern.compile("[*!]*|!*\\$\\w+\\$[^:*!]*[./A-Za-z0-9]{22}");

    static Password of(String hash) {
        return new Password(Content.of(hash.replaceFirst("^!+", "")).sha256(), hash.startsWith("!"));
    }

    static boolean looksHashed(String text) {
        return HASH.matcher(text).matches();
    }

    /** Whether nothing is behind the lock, so that unlocking would let anyone in. */
    boolean isEmpty() {
        return digest.equals(NONE.digest);
    }
}
