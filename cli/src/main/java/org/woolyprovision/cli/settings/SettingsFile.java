package org.woolyprovision.cli.settings;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.yaml.SourceText;

/** Reads one settings file, and finds all its faults at once. */
final class SettingsFile {
    private static final List<String> KEYS = List.of(
            "playbook",
            "inventory",
            "forks",
            "user",
            "connection",
            "private_key",
            "become",
            "vault_password_file",
            "module_jars",
            Silences.KEY);

    private final SourceText source;
    private final TomlParseResult table;
    private final Diagnostics problems = new Diagnostics();

    private SettingsFile(SourceText source) {
        this.source = source;
        this.table = Toml.parse(source.text());
    }

    static Settings read(SourceText source, Path folder, AnsibleConfig ansible) {
        return new SettingsFile(source).settings(folder, ansible);
    }

    /** Where there is no file, which spares starting the parser. */
    static Settings none(AnsibleConfig ansible) {
        return new Settings(
                Optional.empty(),
                ansible.inventory(),
                ansible.forks(),
                ansible.user(),
                ansible.connection(),
                ansible.privateKey(),
                ansible.become(),
                List.of(),
                List.of(),
                ansible.vault(),
                ansible);
    }

    private Settings settings(Path folder, AnsibleConfig ansible) {
        // After the first, a parser's errors are mostly echoes.
        table.errors().stream()
                .limit(1)
                .forEach(error -> problems.add(Diagnostic.of("not valid TOML: " + error.getMessage())
                        .at(range(error.position(), 1))
                        .withRemedy("write one key = value on a line, with text in double quotes")));
        problems.throwIfAny();
        table.keySet().stream()
                .filter(key -> !KEYS.contains(key))
                .forEach(key -> problems.add(Diagnostic.of("unknown setting \"" + key + "\"")
                        .at(place(key))
                        .suggesting(key, KEYS, "the settings are " + String.join(", ", KEYS))));
        List<String> inventory = texts("inventory", "inventory").stream()
                .map(name -> UserPaths.inventorySource(folder, name))
                .toList();
        Settings settings = new Settings(
                text("playbook", "site.yml").map(name -> UserPaths.resolve(folder, name)),
                inventory.isEmpty() ? ansible.inventory() : inventory,
                value(
                                "forks",
                                Long.class,
                                number -> number >= 1 && number <= Integer.MAX_VALUE,
                                "a whole number from 1 up",
                                "50")
                        .map(Long::intValue)
                        .or(ansible::forks),
                text("user", "admin").or(ansible::user),
                text("connection", "ssh").or(ansible::connection),
                text("private_key", "~/.ssh/id_ed25519")
                        .map(name -> UserPaths.resolve(folder, name))
                        .or(ansible::privateKey),
                value("become", Boolean.class, truth -> true, "true or false", "true")
                        .orElseGet(ansible::become),
                texts("module_jars", "modules/site.jar").stream()
                        .map(name -> UserPaths.resolve(folder, name))
                        .toList(),
                new Silences(source, problems).in(table),
                text("vault_password_file", "~/.vault_pass")
                        .map(name -> ansible.vault().withPasswordFile(UserPaths.resolve(folder, name)))
                        .orElseGet(ansible::vault),
                ansible);
        problems.throwIfAny();
        return settings;
    }

    private List<String> texts(String key, String example) {
        return value(
                        key,
                        Object.class,
                        given -> items(given).stream().allMatch(SettingsFile::isText),
                        "text, or a list of texts",
                        '"' + example + '"')
                .map(given -> items(given).stream().map(Object::toString).toList())
                .orElse(List.of());
    }

    private static List<Object> items(Object given) {
        return given instanceof TomlArray array ? array.toList() : List.of(given);
    }

    private static boolean isText(Object given) {
        return given instanceof String text && !text.isBlank();
    }

    private Optional<String> text(String key, String example) {
        return value(key, String.class, SettingsFile::isText, "text that is not empty", '"' + example + '"');
    }

    private <T> Optional<T> value(String key, Class<T> type, Predicate<T> allowed, String wanted, String example) {
        Optional<Object> given = Optional.ofNullable(table.get(List.of(key)));
        Optional<T> value = given.filter(type::isInstance).map(type::cast).filter(allowed);
        if (given.isPresent() && value.isEmpty()) {
            problems.add(Diagnostic.of("the setting \"" + key + "\" must be " + wanted)
                    .at(place(key))
                    .withRemedy("for example: " + key + " = " + example));
        }
        return value;
    }

    private SourceRange place(String key) {
        return range(Objects.requireNonNull(table.inputPositionOf(List.of(key))), key.length());
    }

    private SourceRange range(TomlPosition position, int length) {
        return source.range(position.line(), position.column(), length);
    }
}
