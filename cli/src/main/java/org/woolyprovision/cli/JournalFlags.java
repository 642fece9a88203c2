package org.woolyprovision.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.settings.Settings;
import org.woolyprovision.cli.settings.UserPaths;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.inventory.Inventory;
import org.woolyprovision.engine.playbook.Playbook;
import org.woolyprovision.engine.playbook.load.PlaybookLoader;
import org.woolyprovision.engine.run.RunOptions;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.engine.yaml.SourceText;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of the commands that run no playbook. One only tells them how to log in, so they can do without. */
final class JournalFlags {
    @Option(
            names = "--playbook",
            paramLabel = "FILE",
            order = 9,
            description = "Log in as this playbook does; by default that of the settings, or site.yml.")
    private @Nullable String playbook;

    @Mixin
    private HostFlags hosts = new HostFlags();

    HostFlags hosts() {
        return hosts;
    }

    Optional<Path> playbook(Path folder) {
        return FlagValues.given("--playbook", playbook).map(name -> UserPaths.resolve(folder, name));
    }

    boolean namesASite(Path folder) {
        return playbook != null || !hosts.inventory(folder).isEmpty();
    }

    Site load(boolean dryRun, Invocation invocation) {
        Path current = invocation.folder();
        Optional<Path> named = playbook(current);
        Settings settings = invocation.settings(current, named);
        hosts.unlock(settings, current, invocation);
        Optional<Path> file = named.or(settings::playbook)
                .or(() -> Optional.of(current.resolve("site.yml")).filter(Files::exists));
        Path home = file.map(Folders::holding).orElse(current.toAbsolutePath());
        RunOptions options = hosts.options(dryRun, Set.of(), Set.of(), settings, current);
        Optional<Playbook> loaded = file.flatMap(path -> load(path, named.isPresent(), settings, options, invocation));
        List<String> sources = Site.inventorySources(hosts.inventory(current), settings, home, file.isEmpty());
        Site site = new Site(
                        loaded.orElseGet(() -> new Playbook(home.resolve("site.yml"), List.of(), settings.modules())),
                        Inventory.load(
                                sources,
                                Site.playbookFolders(home, loaded),
                                settings.ansible().inventoryOptions()),
                        !sources.isEmpty(),
                        options)
                .withPlainLimit(current);
        return site.withPasswords(hosts.login(), invocation);
    }

    /** A playbook that someone is in the middle of mending must not stand in the way of a rollback. */
    private static Optional<Playbook> load(
            Path file, boolean named, Settings settings, RunOptions options, Invocation invocation) {
        try {
            return Optional.of(new PlaybookLoader(
                            settings.modules(),
                            Bundled.root(),
                            settings.ansible().playDefaults())
                    .load(file, options.extraVariables()));
        } catch (InputException e) {
            if (named) {
                throw e;
            }
            invocation.warn(
                    SourceText.nameOf(file) + " has errors, so only the inventory and the flags say how to log in");
            return Optional.empty();
        }
    }
}
