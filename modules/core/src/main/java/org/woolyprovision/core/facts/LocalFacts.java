package org.woolyprovision.core.facts;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.plan.HostPath;

/** A site's own facts: files or programs that give JSON or INI. One that is faulty has the reason as its value. */
final class LocalFacts {
    private static final Pattern SECTION = Pattern.compile("\\[(.+)].*");
    private static final Pattern OPTION = Pattern.compile("(.+?)\\s*[=:]\\s*(.*)");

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
        try {
            return Json.read(fact.text());
        } catch (InputException e) {
            return ini(fact.text())
                    .orElseGet(() -> new Fault("the local fact " + fact.path() + " is neither JSON nor INI"));
        }
    }

    private static Optional<Object> ini(String text) {
        Map<String, Map<String, String>> sections = new LinkedHashMap<>();
        Map<String, String> options = null;
        String last = "";
        int depth = 0;
        for (String line :
                text.lines().filter(each -> !each.matches("\\s*([#;].*)?")).toList()) {
            Matcher section = SECTION.matcher(line.strip());
            Matcher option = OPTION.matcher(line.strip());
            int indent = line.length() - line.stripLeading().length();
            if (options != null && !last.isEmpty() && indent > depth) {
                options.merge(last, "\n" + line.strip(), String::concat);
            } else if (section.matches()) {
                options = sections.computeIfAbsent(section.group(1), name -> new LinkedHashMap<>());
                last = "";
            } else if (options != null && option.matches()) {
                last = option.group(1).toLowerCase(Locale.ROOT);
                depth = indent;
                options.put(last, option.group(2).replace("%%", "%"));
            } else {
                return Optional.empty();
            }
        }
        Optional.ofNullable(sections.remove("DEFAULT"))
                .ifPresent(defaults -> sections.values().forEach(own -> defaults.forEach(own::putIfAbsent)));
        return Optional.of(sections);
    }
}
