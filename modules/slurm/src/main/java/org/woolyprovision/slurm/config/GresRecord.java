package org.woolyprovision.slurm.config;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.syntax.Line;
import org.woolyprovision.slurm.syntax.Statement;

/**
 * A line of {@code gres.conf} that describes a resource.
 *
 * @param nodes empty for a line without {@code NodeName}, which applies to every node that reads the file
 */
public record GresRecord(Statement statement, String name, Optional<List<String>> nodes, List<String> files) {

    /** A line that only sets {@code AutoDetect} is no record. */
    static Optional<GresRecord> of(Statement statement) {
        Line line = statement.line();
        return statement.reading(() -> line.value("Name").map(name -> {
            if (line.value("Count")
                    .filter(count -> GresCount.find(count).isEmpty())
                    .isPresent()) {
                throw statement.refuse(
                        "Slurm cannot read this Count", "write a whole number, optionally with K, M or G");
            }
            return new GresRecord(
                    statement,
                    name,
                    line.value("NodeName").map(Hostlist::expand),
                    Hostlist.expand(
                            line.value("File").or(() -> line.value("Files")).orElse("")));
        }));
    }

    /** What a line says apart from its nodes, in a form that is equal for lines that mean the same. */
    public static Map<String, String> meaningOf(Line line) {
        Map<String, String> meaning = new TreeMap<>();
        line.entries().forEach(entry -> meaning.put(entry.lowerCaseKey(), entry.value()));
        meaning.remove("nodename");
        meaning.computeIfPresent("count", (key, count) -> GresCount.parse(count).toString());
        meaning.computeIfPresent("flags", (key, flags) -> String.join(",", flagsOf(flags)));
        return meaning;
    }

    public static Set<String> flagsOf(String value) {
        return new TreeSet<>(CommaList.split(value.toLowerCase(Locale.ROOT)));
    }

    public Line line() {
        return statement.line();
    }

    /** Unlike {@code slurm.conf}, this file may spell a resource in any letter case. */
    public boolean is(String resource) {
        return name.equalsIgnoreCase(resource);
    }

    /** Whether this is its type, in any letter case, or it has none and none is given. */
    public boolean hasType(Optional<String> other) {
        return type().orElse("").equalsIgnoreCase(other.orElse(""));
    }

    public Optional<String> type() {
        return line().value("Type");
    }

    public boolean isCountOnly() {
        return flagsOf(line().value("Flags").orElse("")).contains("countonly");
    }

    public boolean hasFile() {
        return !files.isEmpty() || line().entry("MultipleFiles").isPresent();
    }

    public long count() {
        return line().value("Count")
                .map(count -> GresCount.parse(count).value())
                .orElse(Math.max(1L, files.size()));
    }
}
