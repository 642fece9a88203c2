package org.woolyprovision.engine.connect;

import java.util.Optional;

/**
 * One line of an ssh_config file, or one {@code -o}.
 *
 * @param keyword in its usual spelling, if it is known
 */
record Directive(String keyword, Setting setting) {

    /** Nothing for a blank line or a comment. */
    static Optional<Directive> parse(String line, String place) {
        String[] parts = line.strip().split("\\s*=\\s*|\\s+", 2);
        if (line.isBlank() || parts[0].startsWith("#")) {
            return Optional.empty();
        }
        String keyword = SshKeywords.usualSpelling(parts[0]);
        return Optional.of(
                new Directive(keyword, new Setting(keyword + " in " + place, parts.length > 1 ? parts[1] : "")));
    }

    boolean is(String name) {
        return keyword.equals(name);
    }
}
