package org.woolyprovision.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.settings.Settings;
import org.woolyprovision.cli.settings.UserPaths;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.run.RunOptions;
import org.woolyprovision.engine.yaml.ExtraVariables;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The flags of the commands that load a playbook. They have Ansible's names and meaning, and win over the settings. */
final class RunFlags {
    static final String PLAYBOOK = "PLAYBOOK";

    private static final int DEFAULT_FORKS = 50;

    @Parameters(
            arity = "0..1",
            paramLabel = PLAYBOOK,
            description = "The playbook; by default the one in " + Settings.FILE_NAME + ".")
    private @Nullable String playbook;

    @Option(
            names = {"-i", "--inventory"},
            paramLabel = "SOURCE",
            order = 10,
            description = "An inventory file or folder, or hosts with commas. May be repeated.")
    private List<String> inventory = new ArrayList<>();

    @Option(
            names = {"-l", "--limit"},
            paramLabel = "PATTERN",
            order = 11,
            description = "Only the hosts that match.")
    private @Nullable String limit;

    @Option(
            names = {"-t", "--tags"},
            paramLabel = "TAGS",
            order = 12,
            description = "Only tasks with one of these tags.")
    private List<String> tags = new ArrayList<>();

    @Option(names = "--skip-tags", paramLabel = "TAGS", order = 13, description = "No task with one of these tags.")
    private List<String> skipTags = new ArrayList<>();

    @Option(
            names = {"-e", "--extra-vars"},
            paramLabel = "VARIABLES",
            order = 14,
            description = "key=value pairs, JSON or YAML, or @FILE. May be repeated.")
    private List<String> extraVariables = new ArrayList<>();

    @Option(
            names = {"-f", "--forks"},
            paramLabel = "NUMBER",
            order = 15,
            description = "How many hosts to work on at once; by default " + DEFAULT_FORKS + ".")
    private @Nullable String forks;

    @Option(
            names = {"-u", "--user"},
            paramLabel = "USER",
            order = 16,
            description = "Log in as this user.")
    private @Nullable String user;

    @Option(
            names = {"-c", "--connection"},
            paramLabel = "KIND",
            order = 17,
            description = "ssh (the default) or local.")
    private @Nullable String connection;

    @Option(
            names = {"--key-file", "--private-key"},
            paramLabel = "FILE",
            order = 18,
            description = "Log in with this key.")
    private @Nullable String privateKey;

    @Option(
            names = {"-b", "--become"},
            order = 19,
            description = "Run tasks through sudo.")
    private boolean become;

    @Option(
            names = {"-K", "--ask-become-pass"},
            order = 20,
            description = "Ask for the sudo password.")
    private boolean askPassword;

    /** Kept, because {@code -e @FILE} may name a pipe. */
    private @Nullable Map<String, Object> parsedVariables;

    /** The flags that {@link #remembered} gave. */
    static RunFlags recall(Map<String, List<String>> flags, List<String> extraVariables) {
        List<String> arguments = new ArrayList<>();
        flags.forEach((flag, values) -> {
            if (values.isEmpty()) {
                arguments.add(flag);
            }
            values.forEach(value -> arguments.add(flag.equals(PLAYBOOK) ? value : flag + "=" + value));
        });
        RunFlags recalled = new RunFlags();
        new CommandLine(recalled).setExpandAtFiles(false).parseArgs(arguments.toArray(String[]::new));
        recalled.extraVariables = extraVariables;
        return recalled;
    }

    /** The values of each flag that was given, apart from {@code -e}, in a form that works from any folder. */
    Map<String, List<String>> remembered(Path folder) {
        Path absolute = folder.toAbsolutePath();
        Map<String, List<String>> flags = new TreeMap<>();
        playbook(absolute).ifPresent(file -> flags.put(PLAYBOOK, List.of(file.toString())));
        flags.put("--inventory", inventory(absolute));
        flags.put("--limit", given("--limit", limit).stream().toList());
        flags.put("--tags", List.copyOf(split("--tags", tags)));
        flags.put("--skip-tags", List.copyOf(split("--skip-tags", skipTags)));
        flags.put("--forks", given("--forks", forks).stream().toList());
        flags.put("--user", given("--user", user).stream().toList());
        flags.put("--connection", given("--connection", connection).stream().toList());
        given("--private-key", privateKey)
                .ifPresent(file -> flags.put(
                        "--private-key",
                        List.of(UserPaths.resolve(absolute, file).toString())));
        flags.values().removeIf(List::isEmpty);
        if (become) {
            flags.put("--become", List.of());
        }
        if (askPassword) {
            flags.put("--ask-become-pass", List.of());
        }
        return flags;
    }

    /** The values of {@code -e}, with each {@code @FILE} absolute. */
    List<String> extraVariables(Path folder) {
        return extraVariables.stream()
                .map(value -> value.startsWith("@")
                        ? "@" + UserPaths.resolve(folder.toAbsolutePath(), value.substring(1))
                        : value)
                .toList();
    }

    private Map<String, Object> variables(Path folder) {
        if (parsedVariables == null) {
            parsedVariables = ExtraVariables.parse(extraVariables(folder));
        }
        return parsedVariables;
    }

    Optional<Path> playbook(Path folder) {
        return given(PLAYBOOK, playbook).map(name -> UserPaths.resolve(folder, name));
    }

    List<String> inventory(Path folder) {
        return inventory.stream()
                .flatMap(source -> given("--inventory", source).stream())
                .map(source -> UserPaths.inventorySource(folder, source))
                .toList();
    }

    boolean choosesTags() {
        return !tags.isEmpty();
    }

    boolean asksForPassword() {
        return askPassword;
    }

    RunOptions options(boolean dryRun, Settings settings, Path folder) {
        return new RunOptions(
                dryRun,
                given("--limit", limit),
                split("--tags", tags),
                split("--skip-tags", skipTags),
                variables(folder),
                loginVariables(settings, folder),
                given("--forks", forks).map(RunFlags::forks).or(settings::forks).orElse(DEFAULT_FORKS));
    }

    private Map<String, Object> loginVariables(Settings settings, Path folder) {
        Map<String, Object> variables = new LinkedHashMap<>();
        given("--user", user).or(settings::user).ifPresent(name -> variables.put("ansible_user", name));
        given("--connection", connection)
                .or(settings::connection)
                .ifPresent(kind -> variables.put("ansible_connection", kind));
        given("--private-key", privateKey)
                .map(file -> UserPaths.resolve(folder, file))
                .or(settings::privateKey)
                .ifPresent(file -> variables.put(
                        "ansible_ssh_private_key_file", file.toAbsolutePath().toString()));
        if (become || settings.become()) {
            variables.put("ansible_become", true);
        }
        return variables;
    }

    /** An empty value is mostly an unset shell variable, and {@code -l ""} must not come to mean every host. */
    static Optional<String> given(String flag, @Nullable String value) {
        if (value != null
                && value.replace(',', ' ').isBlank()
                && !(flag.equals("--inventory") && value.contains(","))) {
            throw new InputException("the value of " + flag + " is empty", "give it a value, or leave it out");
        }
        return Optional.ofNullable(value);
    }

    private static Set<String> split(String flag, List<String> values) {
        return values.stream()
                .flatMap(value -> given(flag, value).stream())
                .flatMap(value -> Stream.of(value.split(",")))
                .map(String::strip)
                .filter(tag -> !tag.isEmpty())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static int forks(String text) {
        if (!text.matches("0*[1-9][0-9]{0,8}")) {
            throw new InputException("--forks cannot be \"" + text + "\"", "give a whole number from 1 up");
        }
        return Integer.parseInt(text);
    }
}
