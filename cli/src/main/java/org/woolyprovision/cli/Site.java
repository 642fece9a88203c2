package org.woolyprovision.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.cli.inventory.Limit;
import org.woolyprovision.cli.settings.Settings;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.drift.DriftCheck;
import org.woolyprovision.engine.inventory.Inventory;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Playbook;
import org.woolyprovision.engine.playbook.load.PlaybookLoader;
import org.woolyprovision.engine.run.Run;
import org.woolyprovision.engine.run.RunOptions;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.engine.yaml.SourceText;

/**
 * Everything that a command loads before it contacts a host.
 *
 * @param hasInventory false where none was given or found, which leaves only the implicit localhost
 */
record Site(Playbook playbook, Inventory inventory, boolean hasInventory, RunOptions options) {
    /** Loads the playbook that the command line or the settings name. */
    static Site load(RunFlags flags, boolean dryRun, Invocation invocation) {
        return loadIn(invocation.folder(), flags, dryRun, invocation);
    }

    /** As if the command had been given in {@code folder}. */
    static Site loadIn(Path folder, RunFlags flags, boolean dryRun, Invocation invocation) {
        return load(folder, flags, dryRun, invocation, () -> {
            throw new InputException(
                    "no playbook was given",
                    "name one after the command, or set playbook = \"site.yml\" in " + Settings.FILE_NAME);
        });
    }

    static Site load(RunFlags flags, boolean dryRun, Invocation invocation, Supplier<Path> otherwise) {
        return load(invocation.folder(), flags, dryRun, invocation, otherwise);
    }

    /** Reports the faults of the flags, the playbook and the inventory together. */
    private static Site load(
            Path current, RunFlags flags, boolean dryRun, Invocation invocation, Supplier<Path> otherwise) {
        Optional<Path> named = flags.playbook(current);
        Settings settings = invocation.settings(current, named);
        settings.ansible().requireSupported(invocation::warn);
        Path file = named.or(settings::playbook).orElseGet(otherwise);
        boolean bundled = file.equals(Bundled.sitePlaybook());
        Path home = bundled ? current.toAbsolutePath() : Folders.holding(file);

        flags.hosts().unlock(settings, current, invocation);

        Diagnostics problems = new Diagnostics();
        Optional<RunOptions> options = problems.attempt(() -> flags.options(dryRun, settings, current));
        Optional<Playbook> playbook = problems.attempt(() -> new PlaybookLoader(
                        settings.modules(), Bundled.root(), settings.ansible().playDefaults())
                .load(file, options.map(RunOptions::extraVariables).orElse(Map.of())));
        List<String> sources = problems.attempt(
                        () -> inventorySources(flags.hosts().inventory(current), settings, home, bundled))
                .orElse(List.of());
        Optional<Inventory> inventory = problems.attempt(() -> Inventory.load(
                sources, playbookFolders(home, playbook), settings.ansible().inventoryOptions()));
        problems.throwIfAny();
        Site site = new Site(playbook.orElseThrow(), inventory.orElseThrow(), !sources.isEmpty(), options.orElseThrow())
                .withPlainLimit(current);
        if (site.playbook.plays().stream().noneMatch(play -> site.mayMatch(play.hosts()))) {
            throw site.noHosts();
        }
        return site;
    }

    /** The engine knows only Ansible's patterns. */
    Site withPlainLimit(Path current) {
        Optional<String> limit = options.limit().map(text -> Limit.asPattern(text, inventory, current));
        return with(options.withLimit(limit));
    }

    /** A pattern with a template in it is known only in the run. */
    private boolean mayMatch(Object pattern) {
        if (pattern instanceof List<?> patterns) {
            return patterns.stream().anyMatch(this::mayMatch);
        }
        return !(pattern instanceof String text) || !inventory.match(text).isEmpty();
    }

    static List<Path> playbookFolders(Path home, Optional<Playbook> playbook) {
        Stream<Path> imported = playbook.stream()
                .flatMap(loaded -> loaded.plays().stream())
                .filter(play -> !play.bundled())
                .map(Play::folder);
        return Stream.concat(Stream.of(home), imported)
                .map(folder -> folder.toAbsolutePath().normalize())
                .distinct()
                .toList();
    }

    static List<String> inventorySources(List<String> given, Settings settings, Path home, boolean bundled) {
        if (!given.isEmpty() || !settings.inventory().isEmpty()) {
            return given.isEmpty() ? settings.inventory() : given;
        }
        Path above = bundled ? home : Objects.requireNonNullElse(home.getParent(), home);
        return Stream.of(home.resolve("inventory"), above.resolve("inventory"), Path.of("/etc/ansible/hosts"))
                .filter(Files::exists)
                .limit(1)
                .map(Path::toString)
                .toList();
    }

    /** A run on no host must not pass for success, least of all under a drift timer. */
    InputException noHosts() {
        if (hasInventory) {
            String patterns = playbook.plays().stream()
                    .map(Play::hosts)
                    .flatMap(hosts -> hosts instanceof List<?> list ? list.stream() : Stream.of(hosts))
                    .map(pattern -> pattern instanceof String text ? text : "a template")
                    .distinct()
                    .collect(Collectors.joining(", "));
            return new InputException(
                    "no play has a host",
                    "check the inventory, and any --limit, against the plays' hosts: " + patterns);
        }
        return new InputException(
                "there is no inventory, and no play is for localhost",
                "give one with -i, set inventory in " + Settings.FILE_NAME + ", or put inventory/ beside the playbook");
    }

    Run run() {
        return new Run(playbook, inventory, options);
    }

    /** Only the bundled plays, and of those only the sanity jobs, whether or not one is owed. */
    Site forVerifying(boolean thorough) {
        List<Play> plays = playbook.plays().stream().filter(Play::bundled).toList();
        if (plays.isEmpty()) {
            throw new InputException(
                    SourceText.nameOf(playbook.file()) + " has nothing to verify",
                    "verify runs the sanity jobs of the bundled playbook; name the playbook that imports it");
        }
        return new Site(
                new Playbook(playbook.file(), plays, playbook.modules()),
                inventory,
                hasInventory,
                options.withTags(Set.of("verify"))
                        .plusExtraVariables(Map.of("wooly_verify", "always", "wooly_verify_thorough", thorough)));
    }

    /** The same site, for a run that makes the changes. */
    Site forReal() {
        return with(options.asDryRun(false));
    }

    Site forDrift() {
        return with(options.plusExtraVariables(Map.of(DriftCheck.VARIABLE, true)));
    }

    /** Tells the playbook how much is shown. */
    Site showing(int verbosity, boolean diffs) {
        return with(
                options.plusFlagVariables(Map.of(RunOptions.VERBOSITY, (long) verbosity, RunOptions.DIFF_MODE, diffs)));
    }

    /** With the passwords that the flags lead to, and the terminal for any that a login turns out to need. */
    Site withPasswords(LoginFlags flags, Invocation invocation) {
        return with(options.plusFlagVariables(flags.passwords(invocation.console(), invocation.folder()))
                .with(invocation.prompts()));
    }

    private Site with(RunOptions other) {
        return new Site(playbook, inventory, hasInventory, other);
    }
}
