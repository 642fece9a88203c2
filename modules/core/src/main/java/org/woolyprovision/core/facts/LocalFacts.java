package org.woolyprovision.core.facts;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.ini.IniFile;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.yaml.SourceText;

/** A site's own facts: files or programs that give JSON or INI. One that is faulty has the reason as its value. */
final class LocalFacts {
    private static final int LONGEST = 1_000_000;
    private static final IniFile.Rules INI = new IniFile.Rules(false, false, false, Optional.empty());

    private record Fault(String reason) {}

    private LocalFacts() {}

    static Map<String, Object> facts(Answers answers) {
        Map<String, @Nullable Object> local = new TreeMap<>();
        for (Answers.LocalFact fact : answers.localFacts()) {
            Object value = value(fact);
            local.put(
                    new HostPath(fact.path()).name().replace(".fact", ""),
                    value instanceof Fault fault ? fault.reason() : value);
        }
        return Map.of("local", local);
    }

    static List<String> warnings(Answers answers) {
        return answers.localFacts().stream()
                .flatMap(fact -> value(fact) instanceof Fault fault ? Stream.of(fault.reason()) : Stream.empty())
                .toList();
    }

    private static @Nullable Object value(Answers.LocalFact fact) {
        if (!fact.status().equals("0")) {
            return new Fault("the local fact " + fact.path() + " failed with exit code " + fact.status());
        }
        if (fact.text().length() > LONGEST) {
            return new Fault("the local fact " + fact.path() + " is longer than " + LONGEST + " characters");
        }
        try {
            return Json.read(fact.text());
        } catch (InputException e) {
            return ini(fact.text())
                    .orElseGet(() -> new Fault("the local fact " + fact.path() + " is neither JSON nor INI"));
        }
    }

    private static Optional<Object> ini(String text) {
        return new Diagnostics()
                .attempt(() -> IniFile.parse(SourceText.of(text, "a local fact"), INI))
                .map(LocalFacts::sections);
    }

    private static Map<String, Map<String, String>> sections(IniFile file) {
        Map<String, Map<String, String>> sections = new LinkedHashMap<>();
        for (String name : file.sectionNames()) {
            Map<String, String> options = new LinkedHashMap<>();
            file.section(name)
                    .forEach((key, value) ->
                            options.put(key, value.text().orElse("").replace("%%", "%")));
            sections.put(name, options);
        }
        sections.remove(IniFile.DEFAULTS);
        return sections;
    }
}
