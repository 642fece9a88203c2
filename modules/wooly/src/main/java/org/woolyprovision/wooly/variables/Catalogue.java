package org.woolyprovision.wooly.variables;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.woolyprovision.engine.text.Resource;
import org.woolyprovision.engine.yaml.Yaml;

/** The variables that there are. */
final class Catalogue {

    static final Map<String, Form> FORMS = forms();
    static final Map<?, ?> DEFAULTS = (Map<?, ?>) Objects.requireNonNull(
            Yaml.value(Resource.text(Catalogue.class, "defaults/main.yml"), "the bundled defaults"));

    private Catalogue() {}

    private static Map<String, Form> forms() {
        return Resource.text(Catalogue.class, "forms.txt")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> List.of(line.split(" ")))
                .collect(Collectors.toMap(
                        words -> words.get(0), words -> new Form(words.get(1), words.subList(2, words.size()))));
    }
}
