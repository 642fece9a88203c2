package org.woolyprovision.slurm.config;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.woolyprovision.slurm.syntax.Entry;
import org.woolyprovision.slurm.syntax.Line;
import org.woolyprovision.slurm.syntax.Statement;

/**
 * A node or partition line, with what the {@code DEFAULT} lines above it hand down.
 *
 * @param defaults by lower-case key
 */
public record Definition(Statement statement, Map<String, String> defaults) {
    /** Keys with two spellings. Where a line has both, the first wins. */
    private static final List<List<String>> SYNONYMS =
            List.of(List.of("feature", "features"), List.of("cpus", "procs"), List.of("oversubscribe", "shared"));

    /** Every spelling of a key, in lower case, the winning one first. */
    public static List<String> spellings(String key) {
        String lower = key.toLowerCase(Locale.ROOT);
        for (List<String> names : SYNONYMS) {
            if (names.contains(lower)) {
                return names;
            }
        }
        return List.of(lower);
    }

    /**
     * The entry of the line itself that decides a key. A line's {@code Procs} and {@code Shared} lose to an inherited
     * {@code CPUs} and {@code OverSubscribe}, but its {@code Features} wins over an inherited {@code Feature}.
     */
    public Optional<Entry> own(String key) {
        for (String name : spellings(key)) {
            Optional<Entry> entry = line().entry(name);
            if (entry.isPresent() || (defaults.containsKey(name) && !name.equals("feature"))) {
                return entry;
            }
        }
        return Optional.empty();
    }

    public Optional<String> inherited(String key) {
        for (String name : spellings(key)) {
            if (defaults.containsKey(name)) {
                return Optional.of(defaults.get(name));
            }
        }
        return Optional.empty();
    }

    public Optional<String> value(String key) {
        return own(key).map(Entry::value).or(() -> inherited(key));
    }

    public Line line() {
        return statement.line();
    }

    /** The line with a key set, in the spelling that it already uses. */
    public Definition with(String key, String value) {
        return withLine(line().with(own(key).map(Entry::key).orElse(key), value));
    }

    /** The line without a key in any spelling. */
    public Definition without(String key) {
        Line line = line();
        for (String spelling : spellings(key)) {
            line = line.without(spelling);
        }
        return withLine(line);
    }

    /** All that is in effect, by the winning spelling of each key. */
    public Map<String, String> settings() {
        Map<String, String> settings = new TreeMap<>();
        Consumer<String> put =
                key -> settings.put(spellings(key).get(0), value(key).orElseThrow());
        defaults.keySet().forEach(put);
        for (Entry entry : line().entries().subList(1, line().entries().size())) {
            String key = entry.lowerCaseKey();
            if (spellings(key).size() == 1) {
                settings.put(key, entry.value());
            } else {
                put.accept(key);
            }
        }
        return settings;
    }

    private Definition withLine(Line line) {
        return new Definition(new Statement(statement.path(), statement.row(), line), defaults);
    }
}
