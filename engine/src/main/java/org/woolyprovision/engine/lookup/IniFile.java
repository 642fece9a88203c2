package org.woolyprovision.engine.lookup;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;

/** A file as Python's configparser reads it. A key with no value has null. */
final class IniFile {
    private static final String DEFAULTS = "DEFAULT";
    private static final Pattern HEADER = Pattern.compile("\\[(.+)\\]");

    private final String name;
    private final UnaryOperator<String> asStored;
    private final boolean allowsBareKeys;
    private final Map<String, Map<String, @Nullable String>> sections = new HashMap<>();
    private @Nullable Map<String, @Nullable String> current;
    private @Nullable String key;
    private int keyIndent;
    private int lineNumber;

    IniFile(String name, UnaryOperator<String> asStored, boolean allowsBareKeys) {
        this.name = name;
        this.asStored = asStored;
        this.allowsBareKeys = allowsBareKeys;
    }

    void open(String section) {
        if (sections.containsKey(section) && !section.equals(DEFAULTS)) {
            throw error("repeats the section [" + section + "]", "join the two");
        }
        current = sections.computeIfAbsent(section, added -> new LinkedHashMap<>());
        key = null;
    }

    void read(String text) {
        text.replaceFirst("^\uFEFF", "").lines().forEach(this::readLine);
    }

    private void readLine(String line) {
        lineNumber++;
        String text = line.strip();
        if (text.startsWith("#") || text.startsWith(";")) {
            return;
        }
        int indent = line.length() - line.stripLeading().length();
        Matcher header = HEADER.matcher(text);
        if (current != null && key != null && current.get(key) != null && (text.isEmpty() || indent > keyIndent)) {
            current.put(key, current.get(key) + "\n" + text);
        } else if (header.lookingAt()) {
            open(header.group(1));
        } else if (!text.isEmpty()) {
            keyIndent = indent;
            readPair(text.split("[=:]", 2));
        }
    }

    private void readPair(String[] pair) {
        if (current == null) {
            throw error("has a key before any [section]", "pass type='properties' for a file without sections");
        }
        if (pair[0].isBlank() || (pair.length == 1 && !allowsBareKeys)) {
            throw error("is no key=value pair", "correct it, or pass allow_no_value=true");
        }
        String found = asStored.apply(pair[0].strip());
        if (current.containsKey(found)) {
            throw error(
                    "repeats the key \"" + found + '"',
                    "remove one, or pass case_sensitive=true if they differ in case");
        }
        current.put(found, pair.length == 1 ? null : pair[1].strip());
        key = found;
    }

    /** With the keys of {@code [DEFAULT]} that it does not set itself. */
    Map<String, @Nullable String> section(String wanted) {
        if (!sections.containsKey(wanted) && !wanted.equals(DEFAULTS)) {
            throw new InputException(Diagnostic.of(name + " has no section [" + wanted + "]")
                    .suggesting(wanted, sections.keySet(), "name one of its sections with section="));
        }
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        for (String part : List.of(DEFAULTS, wanted)) {
            if (sections.containsKey(part)) {
                sections.get(part)
                        .forEach((each, value) -> values.put(each, value == null ? null : value.stripTrailing()));
            }
        }
        return values;
    }

    private InputException error(String problem, String remedy) {
        return new InputException("line " + lineNumber + " of " + name + " " + problem, remedy);
    }
}
