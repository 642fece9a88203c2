package org.woolyprovision.engine.lookup;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.PythonRegex;
import org.woolyprovision.engine.ini.IniFile;
import org.woolyprovision.engine.yaml.SourceText;

/** The value of a key in an INI or properties file. */
final class IniLookup {
    private static final Pattern BEFORE_AN_OPTION = Pattern.compile("\\s+(?=\\w+=)");
    private static final Pattern REFERENCE = Pattern.compile("%(?:%|\\(([^)]+)\\)s)?");
    private static final int DEEPEST_REFERENCE = 10;

    private final LookupArguments question;
    private final IniFile.Rules rules;
    private final Map<String, @Nullable String> section = new LinkedHashMap<>();

    private IniLookup(LookupArguments question, LocalFiles files) {
        this.question = question;
        String type = question.option("type", "ini");
        if (!type.equals("ini") && !type.equals("properties")) {
            throw question.error("has no type \"" + type + '"', "use ini or properties");
        }
        String file = question.option("file", "ansible.ini");
        String name = type.equals("ini") ? question.option("section", "global") : "java_properties";
        this.rules = new IniFile.Rules(
                false,
                question.flag("case_sensitive", false),
                question.flag("allow_no_value", question.flag("allow_none", false)),
                Optional.of(name).filter(first -> type.equals("properties")));
        // Such files often hold passwords, so no error quotes a line.
        IniFile parsed = IniFile.parse(
                SourceText.of(files.text(file, question.option("encoding", "utf-8")), file)
                        .concealed(),
                rules);
        if (!parsed.sectionNames().contains(name) && !name.equals(IniFile.DEFAULTS)) {
            throw new InputException(Diagnostic.of(file + " has no section [" + name + "]")
                    .suggesting(name, parsed.sectionNames(), "name one of its sections with section="));
        }
        parsed.section(name)
                .forEach((key, value) -> section.put(key, value.text().orElse(null)));
    }

    static List<@Nullable Object> find(LookupArguments given, LocalFiles files) {
        List<@Nullable Object> found = new ArrayList<>();
        LookupArguments question = given;
        for (String term : given.texts()) {
            List<String> parts = List.of(BEFORE_AN_OPTION.split(term.strip()));
            if (parts.get(0).contains("=")) {
                throw question.error(
                        "needs a key before its options", "write lookup('ini', 'KEY', section='NAME', file='FILE')");
            }
            for (String part : parts.subList(1, parts.size())) {
                String[] pair = part.split("=", 2);
                question = question.with(Map.of(pair[0], pair[1]));
            }
            found.addAll(new IniLookup(question, files).values(parts.get(0)));
        }
        return found;
    }

    private List<@Nullable Object> values(String key) {
        List<@Nullable Object> values = new ArrayList<>();
        if (question.flag("re", false)) {
            PythonRegex pattern = PythonRegex.of(key);
            section.forEach((name, value) -> {
                if (pattern.matcher(name).lookingAt()) {
                    values.add(value == null ? "" : filledIn(value, 0));
                }
            });
            return values;
        }
        String text = section.get(rules.asStored(key));
        Object otherwise = section.containsKey(rules.asStored(key))
                ? null
                : question.options().getOrDefault("default", "");
        Object value = text == null ? otherwise : filledIn(text, 0);
        return value == null ? values : ListLookups.spread(List.of(value));
    }

    private String filledIn(String value, int depth) {
        if (!question.flag("interpolation", true)) {
            return value;
        }
        return REFERENCE.matcher(value).replaceAll(reference -> {
            if (reference.group().equals("%%")) {
                return "%";
            }
            String other = reference.group(1) == null ? null : section.get(rules.asStored(reference.group(1)));
            if (other == null || depth >= DEEPEST_REFERENCE) {
                throw question.error(
                        "found a % that leads to no value",
                        "write %% or %(KEY)s in the file, or pass interpolation=false");
            }
            return Matcher.quoteReplacement(filledIn(other, depth + 1));
        });
    }
}
