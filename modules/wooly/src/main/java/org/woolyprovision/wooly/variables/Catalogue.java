package org.woolyprovision.wooly.variables;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.woolyprovision.engine.yaml.Yaml;

/** The variables that there are. */
final class Catalogue {

    static final Map<String, Form> FORMS = forms();
    static final Map<?, ?> DEFAULTS =
            (Map<?, ?>) Objects.requireNonNull(Yaml.value(resource("defaults/main.yml"), "the bundled defaults"));

    private Catalogue() {}

    private static Map<String, Form> forms() {
        return resource("forms.txt")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> List.of(line.split(" ")))
                .collect(Collectors.toMap(
                        words -> words.get(0), words -> new Form(words.get(1), words.subList(2, words.size()))));
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Catalogue.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
