package org.woolyprovision.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.cli.inventory.Limit;
import org.woolyprovision.cli.settings.Settings;
import org.woolyprovision.cli.settings.UserPaths;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.inventory.Inventory;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.engine.yaml.SourceText;
import picocli.CommandLine.Mixin;

/** The flags that choose hosts, for the commands that run no playbook. */
final class InventoryFlags {

    @Mixin
    private HostChoice choice = new HostChoice();

    @Mixin
    private VaultFlags vault = new VaultFlags();

    Inventory load(Optional<String> playbookFolder, Invocation invocation) {
        Path current = invocation.folder();
        Settings settings = invocation.settings(current, Optional.empty());
        settings.ansible().requireSupported(warning -> {});
        vault.unlock(settings.vault(), current, invocation);
        Optional<Path> named = playbookFolder
                .map(name -> UserPaths.resolve(current, name))
                .or(() -> settings.playbook().map(Folders::holding));
        Path home = named.orElse(current).toAbsolutePath().normalize();
        if (!Files.isDirectory(home)) {
            throw new InputException(
                    SourceText.nameOf(home) + " is no folder", "name the folder that holds the playbook");
        }
        List<String> found = Site.inventorySources(choice.inventory(current), settings, home, named.isEmpty());
        if (found.isEmpty()) {
            throw new InputException(
                    "there is no inventory", "give one with -i, or set inventory in " + Settings.FILE_NAME);
        }
        return Inventory.load(found, List.of(home), settings.ansible().inventoryOptions());
    }

    List<String> hosts(Inventory inventory, Invocation invocation) {
        Optional<String> pattern = choice.limit().map(text -> Limit.asPattern(text, inventory, invocation.folder()));
        pattern.stream()
                .flatMap(text -> inventory.unmatched(text).stream())
                .forEach(term -> invocation.warn("\"" + term + "\" in --limit names no host or group"));
        Set<String> wanted = Set.copyOf(pattern.map(inventory::match).orElse(inventory.hosts()));
        return inventory.hosts().stream().filter(wanted::contains).toList();
    }
}
