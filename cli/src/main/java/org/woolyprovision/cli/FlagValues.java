package org.woolyprovision.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.settings.UserPaths;
import org.woolyprovision.engine.diagnostic.InputException;

/** Checks and tidies the values of flags. */
final class FlagValues {
    private FlagValues() {}

    /** An empty value is mostly an unset shell variable, and {@code -l ""} must not come to mean every host. */
    static Optional<String> given(String flag, @Nullable String value) {
        if (value != null
                && value.replace(',', ' ').isBlank()
                && !(flag.equals("--inventory") && value.contains(","))) {
            throw new InputException("the value of " + flag + " is empty", "give it a value, or leave it out");
        }
        return Optional.ofNullable(value);
    }

    /** The values of {@code -e}, with each {@code @FILE} absolute. */
    static List<String> withAbsoluteFiles(List<String> extraVariables, Path folder) {
        return extraVariables.stream()
                .map(value -> value.startsWith("@")
                        ? "@" + UserPaths.resolve(folder.toAbsolutePath(), value.substring(1))
                        : value)
                .toList();
    }
}
