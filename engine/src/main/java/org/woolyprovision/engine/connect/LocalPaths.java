package org.woolyprovision.engine.connect;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Expands the names of files on the control machine as OpenSSH does.
 *
 * @param tokens what {@code %h} and the like stand for, by letter
 */
record LocalPaths(Map<String, String> environment, Map<String, String> tokens) {
    private static final Pattern REFERENCE = Pattern.compile("%(.?)|\\$\\{(\\w+)}|\\$(\\w+)");

    /** Java's own idea of the home folder comes from the password file, and ignores {@code $HOME}. */
    Path home() {
        String home = environment.getOrDefault("HOME", "");
        return Path.of(home.isEmpty() ? System.getProperty("user.home") : home);
    }

    Path expand(Setting setting) {
        String text = REFERENCE
                .matcher(setting.value())
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) != null
                                ? token(setting, found.group(1))
                                : variable(setting, Objects.requireNonNullElse(found.group(2), found.group(3)))));
        if (text.startsWith("~") && !text.equals("~") && !text.startsWith("~/")) {
            throw setting.wrong("write out the other user's home folder");
        }
        try {
            return Path.of(setting.value().startsWith("~") ? home() + text.substring(1) : text)
                    .toAbsolutePath();
        } catch (InvalidPathException e) {
            throw setting.wrong("it is not a file name in this locale");
        }
    }

    private String token(Setting setting, String letter) {
        String value = letter.equals("d") ? home().toString() : tokens.get(letter);
        if (value == null) {
            throw setting.wrong("the supported tokens are %d, %h, %p, %r, %u and %%");
        }
        return value;
    }

    private String variable(Setting setting, String name) {
        String value = environment.get(name);
        if (value == null) {
            throw setting.wrong("set the environment variable " + name + ", or write the path out");
        }
        return value;
    }
}
