package org.woolyprovision.cli.settings;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.text.Truth;

/**
 * A value from {@code ansible.cfg} or from one of Ansible's environment variables.
 *
 * @param folder where its relative paths start
 */
record ConfigValue(String name, String written, SourceRange place, Path folder) {

    String text() {
        return unquoted(written);
    }

    boolean isOn() {
        return truth().orElseThrow(() -> wrong("write true or false"));
    }

    Optional<Boolean> truth() {
        return Truth.of(text());
    }

    int number(int least) {
        if (!text().matches("[0-9]{1,9}") || Integer.parseInt(text()) < least) {
            throw wrong("give a whole number from " + least + " up");
        }
        return Integer.parseInt(text());
    }

    List<String> items(String separator) {
        return Stream.of((written.matches("\"[^\"]*\"|'[^']*'") ? text() : written).split(separator))
                .map(ConfigValue::unquoted)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    InputException wrong(String remedy) {
        return new InputException(
                Diagnostic.of(name + " cannot be \"" + text() + "\"").at(place).withRemedy(remedy));
    }

    private static String unquoted(String text) {
        return text.strip().replaceFirst("(?s)^([\"'])(.*)\\1$", "$2");
    }
}
