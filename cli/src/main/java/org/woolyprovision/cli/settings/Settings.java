package org.woolyprovision.cli.settings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.drift.Silence;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.engine.yaml.SourceText;

/** Defaults for the flags, and the silenced findings. Paths are already resolved. */
public record Settings(
        Optional<Path> playbook,
        List<String> inventory,
        Optional<Integer> forks,
        Optional<String> user,
        Optional<String> connection,
        Optional<Path> privateKey,
        boolean become,
        List<Path> moduleJars,
        List<Silence> silences,
        VaultSettings vault,
        AnsibleConfig ansible) {
    public static final String FILE_NAME = "wooly-provision.toml";

    public ModuleRegistry modules() {
        return ModuleRegistry.load(moduleJars);
    }

    public List<Silence> driftSilences() {
        return silences.stream()
                .filter(silence -> !Silences.namesARule(silence))
                .toList();
    }

    public List<Silence> ruleSilences() {
        return silences.stream().filter(Silences::namesARule).toList();
    }

    /** Reads the file in the current folder, or else the one beside the playbook, over Ansible's own settings. */
    public static Settings find(
            Path current, Optional<Path> playbook, Map<String, String> environment, Consumer<String> warn) {
        AnsibleConfig ansible = new AnsibleConfig(new ConfigSource(current, environment, warn));
        List<Path> folders = Stream.concat(Stream.of(current), playbook.map(Folders::holding).stream())
                .toList();
        for (Path folder : folders) {
            Path file = folder.resolve(FILE_NAME);
            if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && mayUse(file, folder, warn)) {
                return SettingsFile.read(SourceText.read(file), folder, ansible);
            }
        }
        return SettingsFile.none(ansible);
    }

    /** Whoever put a file in a folder that is open to all would choose what runs as root. */
    static boolean mayUse(Path file, Path folder, Consumer<String> warn) {
        boolean open = writableByAll(folder);
        if (open) {
            warn.accept(SourceText.nameOf(file)
                    + " is not used, because anyone can write to its folder; chmod o-w the folder");
        }
        return !open;
    }

    private static boolean writableByAll(Path folder) {
        try {
            return Files.getPosixFilePermissions(folder.toAbsolutePath()).contains(PosixFilePermission.OTHERS_WRITE);
        } catch (IOException e) {
            throw new InputException("cannot look at the folder " + folder.toAbsolutePath(), "check its permissions");
        }
    }
}
