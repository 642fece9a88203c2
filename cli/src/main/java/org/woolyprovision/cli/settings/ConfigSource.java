package org.woolyprovision.cli.settings;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.ini.IniFile;
import org.woolyprovision.engine.local.LocalUser;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.engine.yaml.SourceText;

/** Finds the values of Ansible's settings: in the environment, or else in the first {@code ansible.cfg} that exists. */
final class ConfigSource {
    private static final String FILE_NAME = "ansible.cfg";
    private static final Pattern VARIABLE = Pattern.compile("\\$(\\w+)|\\$\\{([^}]*)}");

    private final Path current;
    private final Map<String, String> environment;
    private final Path folder;
    private final Optional<IniFile> settings;

    ConfigSource(Path current, Map<String, String> environment, Consumer<String> warn) {
        this.current = current;
        this.environment = environment;
        Optional<Path> file = locate(warn);
        this.folder = file.map(Folders::holding).orElse(current);
        this.settings = file.map(path -> IniFile.parse(SourceText.read(path), IniFile.Rules.ANSIBLE_CONFIG));
    }

    private Optional<Path> locate(Consumer<String> warn) {
        Optional<Path> named = Optional.ofNullable(environment.get("ANSIBLE_CONFIG"))
                .filter(name -> !name.isEmpty())
                .map(name -> path(current, name))
                .map(path -> Files.isDirectory(path) ? path.resolve(FILE_NAME) : path)
                .filter(Files::isReadable);
        if (named.isPresent()) {
            return named;
        }
        Path here = current.resolve(FILE_NAME);
        if (Files.isReadable(here) && Settings.mayUse(here, current, warn)) {
            return Optional.of(here);
        }
        return Stream.of(path(current, "~/." + FILE_NAME), Path.of("/etc/ansible", FILE_NAME))
                .filter(Files::isReadable)
                .findFirst();
    }

    /** {@code names} are variables and {@code section.key}s with blanks between them. The first that is set wins. */
    Optional<ConfigValue> find(String names) {
        return Stream.of(names.split(" "))
                .flatMap(name -> (name.contains(".") ? inFile(name) : inEnvironment(name)).stream())
                .findFirst()
                .filter(value -> !value.text().isEmpty());
    }

    private Optional<ConfigValue> inEnvironment(String name) {
        return Optional.ofNullable(environment.get(name))
                .map(text -> new ConfigValue(name, text, new SourceRange(name, 1, 1, 1, ""), current));
    }

    private Optional<ConfigValue> inFile(String name) {
        String key = name.substring(name.indexOf('.') + 1);
        return settings.map(
                        ini -> ini.section(name.substring(0, name.indexOf('.'))).get(key))
                .map(item -> new ConfigValue(key, item.text().orElseThrow().strip(), item.place(), folder));
    }

    /** With {@code ~}, environment variables and Ansible's mark for the current folder filled in. */
    Path path(Path start, String written) {
        String filled = VARIABLE.matcher(
                        written.replace("{{CWD}}", current.toAbsolutePath().toString()))
                .replaceAll(name -> Matcher.quoteReplacement(environment.getOrDefault(
                        Objects.requireNonNullElse(name.group(1), name.group(2)), name.group())));
        String home = LocalUser.home(environment);
        return UserPaths.resolve(start, filled.replaceFirst("^~(?=/|$)", Matcher.quoteReplacement(home)))
                .toAbsolutePath()
                .normalize();
    }
}
