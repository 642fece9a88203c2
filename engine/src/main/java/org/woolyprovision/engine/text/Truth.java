package org.woolyprovision.engine.text;

import java.util.Locale;
import java.util.Optional;

/** The words that Ansible takes for true and false in arguments, keywords and settings. */
public final class Truth {
    private Truth() {}

    /** Empty for any other text. */
    public static Optional<Boolean> of(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "on", "1", "1.0" -> Optional.of(true);
            case "false", "f", "no", "n", "off", "0", "0.0" -> Optional.of(false);
            default -> Optional.empty();
        };
    }
}
