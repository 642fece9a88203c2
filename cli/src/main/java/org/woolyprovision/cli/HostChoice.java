package org.woolyprovision.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.settings.UserPaths;
import picocli.CommandLine.Option;

/** The flags that say which hosts there are, and which of them are meant. */
final class HostChoice {
    @Option(
            names = {"-i", "--inventory"},
            paramLabel = "SOURCE",
            order = 10,
            description = "An inventory file, script or folder, or hosts with commas. May be repeated.")
    private List<String> sources = new ArrayList<>();

    @Option(
            names = {"-l", "--limit"},
            paramLabel = "PATTERN",
            order = 11,
            description = "Only the hosts that match; also a Slurm hostlist, or @FILE.")
    private @Nullable String limit;

    List<String> inventory(Path folder) {
        return sources.stream()
                .flatMap(source -> FlagValues.given("--inventory", source).stream())
                .map(source -> UserPaths.inventorySource(folder, source))
                .toList();
    }

    Optional<String> limit() {
        return FlagValues.given("--limit", limit);
    }
}
