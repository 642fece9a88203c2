package org.woolyprovision.cli.settings;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.tomlj.TomlArray;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.drift.Silence;
import org.woolyprovision.engine.yaml.SourceText;
import org.woolyprovision.slurm.doctor.Rule;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.wooly.doctor.Doctor;

/** Reads the {@code [[silence]]} tables of a settings file. */
record Silences(SourceText source, Diagnostics problems) {
    static final String KEY = "silence";

    private static final List<String> KEYS = List.of("finding", "hosts", "until", "reason");

    List<Silence> in(TomlTable file) {
        Object given = file.get(List.of(KEY));
        if (given == null) {
            return List.of();
        }
        if (!(given instanceof TomlArray array) || !array.toList().stream().allMatch(TomlTable.class::isInstance)) {
            problems.add(Diagnostic.of("\"silence\" must be a list of tables")
                    .at(place(file, KEY))
                    .withRemedy("start each silence with a line [[silence]]"));
            return List.of();
        }
        List<Silence> silences = new ArrayList<>();
        for (int i = 0; i < array.size(); i++) {
            TomlTable table = array.getTable(i);
            TomlPosition start = array.inputPositionOf(i);
            problems.attempt(() -> silence(table, source.range(start.line(), start.column(), 1)))
                    .ifPresent(silences::add);
        }
        return List.copyOf(silences);
    }

    private Silence silence(TomlTable table, SourceRange start) {
        for (String key : table.keySet()) {
            if (!KEYS.contains(key)) {
                throw new InputException(Diagnostic.of("a silence has no \"" + key + "\"")
                        .at(place(table, key))
                        .suggesting(key, KEYS, "it takes " + String.join(", ", KEYS)));
            }
        }
        Optional<String> finding =
                text(table, "finding", "[0-9a-f]{8}|[a-z]+(-[a-z]+)+", "the id that drift or doctor shows", "3fa9c1d2");
        Optional<String> rule = finding.filter(Silences::isRule);
        rule.ifPresent(id -> requireRule(id, table));
        Optional<String> hosts = text(table, "hosts", "(?s).*\\w.*", "a hostlist", "gpu[01-04]");
        if ((!table.contains("until") && rule.isEmpty()) || (finding.isEmpty() && hosts.isEmpty())) {
            throw new InputException(Diagnostic.of("a silence needs \"until\", and \"finding\" or \"hosts\"")
                    .at(start)
                    .withRemedy("for example: finding = \"3fa9c1d2\" and until = 2030-01-31"));
        }
        return new Silence(
                finding,
                hosts.map(hostlist -> names(hostlist, table)).orElse(List.of()),
                table.contains("until") ? until(table) : LocalDate.MAX,
                text(table, "reason", "(?s).*", "text", "the card is on order").orElse(""));
    }

    static boolean namesARule(Silence silence) {
        return silence.finding().filter(Silences::isRule).isPresent();
    }

    private static boolean isRule(String id) {
        return id.contains("-");
    }

    private void requireRule(String id, TomlTable table) {
        List<String> ids = Doctor.rules().stream().map(Rule::id).toList();
        if (!ids.contains(id)) {
            throw new InputException(Diagnostic.of("doctor has no rule \"" + id + "\"")
                    .at(place(table, "finding"))
                    .suggesting(id, ids, "doctor --rules lists them"));
        }
    }

    private List<String> names(String hostlist, TomlTable table) {
        try {
            return List.copyOf(Hostlist.expand(hostlist));
        } catch (InputException e) {
            throw new InputException(e.diagnostics().get(0).orAt(place(table, "hosts")));
        }
    }

    private LocalDate until(TomlTable table) {
        try {
            // In quotes or not.
            return LocalDate.parse(String.valueOf(table.get("until")));
        } catch (DateTimeParseException e) {
            throw wrong(table, "until", "a date", "2030-01-31");
        }
    }

    private Optional<String> text(TomlTable table, String key, String pattern, String wanted, String example) {
        Object given = table.get(key);
        if (given != null && !(given instanceof String text && text.matches(pattern))) {
            throw wrong(table, key, wanted, '"' + example + '"');
        }
        return Optional.ofNullable((String) given);
    }

    private InputException wrong(TomlTable table, String key, String wanted, String example) {
        return new InputException(Diagnostic.of("a silence's \"" + key + "\" must be " + wanted)
                .at(place(table, key))
                .withRemedy("for example: " + key + " = " + example));
    }

    private SourceRange place(TomlTable table, String key) {
        TomlPosition position = Objects.requireNonNull(table.inputPositionOf(List.of(key)));
        return source.range(position.line(), position.column(), key.length());
    }
}
