package org.woolyprovision.cli;

import java.nio.file.Path;
import java.util.ArrayList;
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
import org.woolyprovision.engine.run.RunOptions;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The flags of the commands that run a playbook. */
final class RunFlags {
    static final String PLAYBOOK = "PLAYBOOK";

    @Parameters(
            arity = "0..1",
            paramLabel = PLAYBOOK,
            description = "The playbook; by default the one in " + Settings.FILE_NAME + ".")
    private @Nullable String playbook;

    @Option(
            names = {"-t", "--tags"},
            paramLabel = "TAGS",
            order = 12,
            description = "Only tasks with one of these tags.")
    private List<String> tags = new ArrayList<>();

    @Option(names = "--skip-tags", paramLabel = "TAGS", order = 13, description = "No task with one of these tags.")
    private List<String> skipTags = new ArrayList<>();

    @Mixin
    private HostFlags hosts = new HostFlags();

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
        recalled.hosts.setExtraVariables(extraVariables);
        return recalled;
    }

    /** The values of each flag that was given, apart from {@code -e}, in a form that works from any folder. */
    Map<String, List<String>> remembered(Path folder) {
        Map<String, List<String>> flags = new TreeMap<>();
        playbook(folder.toAbsolutePath()).ifPresent(file -> flags.put(PLAYBOOK, List.of(file.toString())));
        flags.put("--tags", List.copyOf(split("--tags", tags)));
        flags.put("--skip-tags", List.copyOf(split("--skip-tags", skipTags)));
        flags.values().removeIf(List::isEmpty);
        flags.putAll(hosts.remembered(folder));
        return flags;
    }

    HostFlags hosts() {
        return hosts;
    }

    Optional<Path> playbook(Path folder) {
        return FlagValues.given(PLAYBOOK, playbook).map(name -> UserPaths.resolve(folder, name));
    }

    boolean choosesTags() {
        return !tags.isEmpty();
    }

    RunOptions options(boolean dryRun, Settings settings, Path folder) {
        // As in Ansible, the flags add to the tags of its settings.
        Set<String> only = split("--tags", tags);
        only.addAll(settings.ansible().tags());
        Set<String> skipped = split("--skip-tags", skipTags);
        skipped.addAll(settings.ansible().skipTags());
        return hosts.options(dryRun, only, skipped, settings, folder);
    }

    private static Set<String> split(String flag, List<String> values) {
        return values.stream()
                .flatMap(value -> FlagValues.given(flag, value).stream())
                .flatMap(value -> Stream.of(value.split(",")))
                .map(String::strip)
                .filter(tag -> !tag.isEmpty())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
