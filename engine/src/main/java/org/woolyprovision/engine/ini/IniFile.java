package org.woolyprovision.engine.ini;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.yaml.SourceText;

/** A file as Python's configparser reads it. */
public final class IniFile {
    public static final String DEFAULTS = "DEFAULT";

    private static final Pattern HEADER = Pattern.compile("\\[(.+)]");
    private static final Pattern INLINE_COMMENT = Pattern.compile("\\s;.*");

    /** @param firstSection takes the keys above the first header, as in a properties file */
    public record Rules(
            boolean inlineComments, boolean caseSensitive, boolean bareKeys, Optional<String> firstSection) {
        public static final Rules ANSIBLE_CONFIG = new Rules(true, false, false, Optional.empty());

        public String asStored(String key) {
            return caseSensitive ? key : key.toLowerCase(Locale.ROOT);
        }
    }

    /** @param text empty for a bare key */
    public record Value(Optional<String> text, SourceRange place) {}

    private final Rules rules;
    private final Map<String, Map<String, Value>> sections = new LinkedHashMap<>();
    private @Nullable Map<String, Value> current;
    private @Nullable String key;
    private int blankLines;

    private IniFile(Rules rules) {
        this.rules = rules;
        rules.firstSection().ifPresent(this::open);
    }

    public static IniFile parse(SourceText source, Rules rules) {
        IniFile file = new IniFile(rules);
        for (int number = 1; number <= source.lines().size(); number++) {
            String line = source.lines().get(number - 1);
            if (line.isBlank()) {
                file.blankLines++;
            } else if ("#;".indexOf(line.strip().charAt(0)) < 0) {
                file.read(
                        rules.inlineComments() ? INLINE_COMMENT.matcher(line).replaceFirst("") : line,
                        source.wholeLine(number));
                file.blankLines = 0;
            }
        }
        return file;
    }

    public Set<String> sectionNames() {
        return sections.keySet();
    }

    /** With the keys of {@code [DEFAULT]} that it does not set itself. */
    public Map<String, Value> section(String name) {
        Map<String, Value> values = new LinkedHashMap<>();
        List.of(DEFAULTS, name).forEach(part -> values.putAll(sections.getOrDefault(part, Map.of())));
        return values;
    }

    private void read(String line, SourceRange place) {
        String text = line.strip();
        Value above = current == null ? null : current.get(key);
        Matcher header = HEADER.matcher(text);
        if (current != null
                && above != null
                && above.text().isPresent()
                && place.column() > above.place().column()) {
            current.put(
                    key,
                    new Value(Optional.of(above.text().get() + "\n".repeat(blankLines + 1) + text), above.place()));
        } else if (!header.lookingAt()) {
            readPair(text.split("[=:]", 2), place);
        } else if (sections.containsKey(header.group(1)) && !header.group(1).equals(DEFAULTS)) {
            throw error("the section [" + header.group(1) + "] is there already", place, "join the two");
        } else {
            open(header.group(1));
        }
    }

    private void open(String section) {
        current = sections.computeIfAbsent(section, added -> new LinkedHashMap<>());
        key = null;
    }

    private void readPair(String[] pair, SourceRange place) {
        if (current == null) {
            throw error(
                    "this line is in no section",
                    place,
                    "put a line such as [defaults] above it; the ini lookup also takes type='properties'");
        }
        if (pair[0].isBlank() || (pair.length == 1 && !rules.bareKeys())) {
            throw error(
                    "this line is not key = value",
                    place,
                    "write one key = value on a line; the ini lookup also takes allow_no_value=true");
        }
        key = rules.asStored(pair[0].strip());
        Value first =
                current.put(key, new Value(pair.length == 1 ? Optional.empty() : Optional.of(pair[1].strip()), place));
        if (first != null) {
            throw error(
                    "the key \"" + key + "\" is set already, at " + first.place(),
                    place,
                    "keep one of the two; the ini lookup also takes case_sensitive=true");
        }
    }

    private static InputException error(String summary, SourceRange place, String remedy) {
        return new InputException(Diagnostic.of(summary).at(place).withRemedy(remedy));
    }
}
