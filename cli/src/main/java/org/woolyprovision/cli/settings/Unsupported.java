package org.woolyprovision.cli.settings;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.text.Resource;

/** The settings of Ansible that change results, and of which we have only some values. */
final class Unsupported {
    private static final String TABLE = "unsupported-settings.txt";

    private Unsupported() {}

    static void refuse(ConfigSource source) {
        Diagnostics problems = new Diagnostics();
        Resource.text(Unsupported.class, TABLE)
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split(" :: ", 3))
                .forEach(row -> source.find(row[0])
                        .filter(value -> !fits(value, Pattern.compile(row[1])))
                        .ifPresent(value -> problems.add(Diagnostic.of("Ansible's setting " + value.name() + " = "
                                        + value.text() + " is not supported")
                                .at(value.place())
                                .withRemedy("remove it, and " + row[2]))));
        problems.throwIfAny();
    }

    private static boolean fits(ConfigValue value, Pattern accepted) {
        return Stream.concat(Stream.of(String.join(",", value.items(","))), value.truth().map(String::valueOf).stream())
                .anyMatch(accepted.asMatchPredicate());
    }
}
