package org.woolyprovision.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.settings.Settings;
import org.woolyprovision.cli.settings.UserPaths;
import org.woolyprovision.cli.vault.Passwords;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.run.RunOptions;
import org.woolyprovision.engine.yaml.ExtraVariables;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that choose hosts and say how to reach them. They have Ansible's names and meaning, and win over the settings. */
final class HostFlags {
    private static final int DEFAULT_FORKS = 50;

    @Mixin
    private HostChoice choice = new HostChoice();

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
            completionCandidates = Choices.Connections.class,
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

    @Mixin
    private LoginFlags login = new LoginFlags();

    @Mixin
    private VaultFlags vault = new VaultFlags();

    /** What the settings add to the flags: passwords from files. */
    private final Map<String, String> passwords = new HashMap<>();

    /** Kept, because {@code -e @FILE} may name a pipe. */
    private @Nullable Map<String, Object> parsedVariables;

    /** The values of each flag that was given, apart from {@code -e}, in a form that works from any folder. */
    Map<String, List<String>> remembered(Path folder) {
        Path absolute = folder.toAbsolutePath();
        Map<String, List<String>> flags = new TreeMap<>();
        flags.put("--inventory", inventory(absolute));
        flags.put("--limit", choice.limit().stream().toList());
        flags.put("--forks", FlagValues.given("--forks", forks).stream().toList());
        flags.put("--user", FlagValues.given("--user", user).stream().toList());
        flags.put(
                "--connection",
                FlagValues.given("--connection", connection).stream().toList());
        FlagValues.given("--private-key", privateKey)
                .ifPresent(file -> flags.put(
                        "--private-key",
                        List.of(UserPaths.resolve(absolute, file).toString())));
        flags.values().removeIf(List::isEmpty);
        flags.putAll(vault.remembered(absolute));
        if (become) {
            flags.put("--become", List.of());
        }
        flags.putAll(login.remembered(absolute));
        return flags;
    }

    /** The values of {@code -e}, with each {@code @FILE} absolute. */
    List<String> extraVariables(Path folder) {
        return FlagValues.withAbsoluteFiles(extraVariables, folder);
    }

    void setExtraVariables(List<String> values) {
        extraVariables = values;
    }

    private Map<String, Object> variables(Path folder) {
        if (parsedVariables == null) {
            parsedVariables = ExtraVariables.parse(extraVariables(folder));
        }
        return parsedVariables;
    }

    List<String> inventory(Path folder) {
        return choice.inventory(folder);
    }

    /** Reads the passwords that loading and logging in need. It comes before anything is loaded. */
    void unlock(Settings settings, Path folder, Invocation invocation) {
        vault.unlock(settings.vault(), folder, invocation);
        login.follow(settings.ansible());
        Passwords reader = new Passwords(invocation.console(), folder);
        settings.ansible()
                .passwordFiles()
                .forEach((variable, file) -> passwords.computeIfAbsent(
                        variable, name -> new String(reader.inFile(file, Optional.empty()), UTF_8)));
    }

    boolean hasLimit() {
        return choice.limit().isPresent();
    }

    VaultFlags vault() {
        return vault;
    }

    LoginFlags login() {
        return login;
    }

    RunOptions options(boolean dryRun, Set<String> tags, Set<String> skipTags, Settings settings, Path folder) {
        return new RunOptions(
                dryRun,
                choice.limit(),
                tags,
                skipTags,
                variables(folder),
                loginVariables(settings, folder),
                FlagValues.given("--forks", forks)
                        .map(HostFlags::forks)
                        .or(settings::forks)
                        .orElse(DEFAULT_FORKS));
    }

    private Map<String, Object> loginVariables(Settings settings, Path folder) {
        Map<String, Object> variables = new LinkedHashMap<>(settings.ansible().variables());
        variables.putAll(passwords);
        FlagValues.given("--user", user).or(settings::user).ifPresent(name -> variables.put("ansible_user", name));
        FlagValues.given("--connection", connection)
                .or(settings::connection)
                .ifPresent(kind -> variables.put("ansible_connection", kind));
        FlagValues.given("--private-key", privateKey)
                .map(file -> UserPaths.resolve(folder, file))
                .or(settings::privateKey)
                .ifPresent(file -> variables.put(
                        "ansible_private_key_file", file.toAbsolutePath().toString()));
        if (become || settings.become()) {
            variables.put("ansible_become", true);
        }
        variables.putAll(login.variables());
        return variables;
    }

    private static int forks(String text) {
        if (!text.matches("0*[1-9][0-9]{0,8}")) {
            throw new InputException("--forks cannot be \"" + text + "\"", "give a whole number from 1 up");
        }
        return Integer.parseInt(text);
    }
}
