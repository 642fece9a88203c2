package org.woolyprovision.engine.yaml;

import java.time.LocalDate;
import java.time.temporal.Temporal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Values;

/** Reads TOML into the same tree as YAML. */
public final class TomlFiles {
    public static final String ENDING = ".toml";

    private final SourceText source;

    private TomlFiles(SourceText source) {
        this.source = source;
    }

    public static YamlNode.Mapping parse(SourceText source) {
        TomlFiles reader = new TomlFiles(source);
        TomlParseResult table = Toml.parse(source.text());
        if (table.hasErrors()) {
            // After the first, the parser's errors are mostly echoes. Its words may cite the text.
            SourceRange place = reader.range(table.errors().get(0).position(), 1);
            String words =
                    place.text().isEmpty() ? "" : ": " + table.errors().get(0).getMessage();
            throw new InputException(Diagnostic.of("not valid TOML" + words)
                    .at(place)
                    .withRemedy("write each key = value once, on a line of its own, with text in double quotes"));
        }
        return reader.mapping(table, source.range(1, 1, 1));
    }

    private YamlNode.Mapping mapping(TomlTable table, SourceRange place) {
        Map<String, YamlNode.Entry> entries = new LinkedHashMap<>();
        for (String key : table.keySet()) {
            TomlPosition position = table.inputPositionOf(List.of(key));
            SourceRange own = position == null ? place : range(position, key.length());
            entries.put(key, new YamlNode.Entry(key, own, node(Objects.requireNonNull(table.get(List.of(key))), own)));
        }
        return new YamlNode.Mapping(Collections.unmodifiableMap(entries), place);
    }

    private YamlNode node(Object value, SourceRange place) {
        if (value instanceof TomlTable table) {
            return mapping(table, place);
        }
        if (value instanceof TomlArray array) {
            return new YamlNode.Sequence(
                    array.toList().stream().map(item -> node(item, place)).toList(), place);
        }
        if (value instanceof Temporal && !(value instanceof LocalDate)) {
            // Ansible would print it in another form than the one written.
            throw new InputException(Diagnostic.of("TOML times are not supported")
                    .at(place)
                    .withRemedy("put it in quotes to keep it as text"));
        }
        return new YamlNode.Scalar(
                Values.text(value instanceof LocalDate ? value.toString() : value),
                value instanceof LocalDate ? value.toString() : value,
                false,
                place);
    }

    private SourceRange range(TomlPosition position, int length) {
        return source.range(position.line(), position.column(), length);
    }
}
