package org.woolyprovision.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.woolyprovision.cli.settings.UserPaths;
import org.woolyprovision.cli.settings.VaultSettings;
import org.woolyprovision.cli.vault.Passwords;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.vault.Vault;
import picocli.CommandLine.Option;

/** The flags that give vault passwords. As in Ansible, they add to those of the settings. */
final class VaultFlags {
    static final String ID = "--vault-id";
    static final String FILE = "--vault-password-file";
    static final String ASK = "--ask-vault-pass";

    @Option(
            names = {FILE, "--vault-pass-file"},
            paramLabel = "FILE",
            order = 40,
            description = "A file with a vault password, or a program that prints one. May be repeated.")
    private List<String> files = new ArrayList<>();

    @Option(
            names = ID,
            paramLabel = "LABEL@SOURCE",
            order = 41,
            description = "A vault password with a label, from such a file or from \"prompt\". May be repeated.")
    private List<String> identities = new ArrayList<>();

    @Option(
            names = {"-J", ASK, "--ask-vault-password"},
            order = 42,
            description = "Ask for a vault password.")
    private boolean ask;

    /** A saved plan loads its site more than once, and nobody should be asked twice. */
    private boolean unlocked;

    /** The flags that were given, in a form that works from any folder. */
    Map<String, List<String>> remembered(Path folder) {
        Map<String, List<String>> flags = new TreeMap<>();
        flags.put(
                ID,
                identities.stream()
                        .map(id -> Passwords.Identity.parse(id).from(folder))
                        .toList());
        flags.put(
                FILE,
                files.stream()
                        .map(file ->
                                UserPaths.resolve(folder.toAbsolutePath(), file).toString())
                        .toList());
        flags.values().removeIf(List::isEmpty);
        if (ask) {
            flags.put(ASK, List.of());
        }
        return flags;
    }

    List<Passwords.Identity> identities(VaultSettings settings, Path folder) {
        List<Passwords.Identity> all = new ArrayList<>();
        Stream.concat(settings.identities().stream(), identities.stream())
                .forEach(id -> all.add(Passwords.Identity.parse(id)));
        Stream.concat(
                        files.stream()
                                .flatMap(file -> FlagValues.given(FILE, file).stream())
                                .map(file -> UserPaths.resolve(folder, file)),
                        settings.passwordFile().stream())
                .forEach(file -> all.add(new Passwords.Identity(
                        Optional.of(settings.label()),
                        file.toAbsolutePath().normalize().toString())));
        if (ask || settings.ask()) {
            all.add(new Passwords.Identity(Optional.empty(), Passwords.PROMPT));
        }
        return all.stream().distinct().toList();
    }

    /** Gives the command's vault its passwords. A source that fails is only a warning if another one works. */
    void unlock(VaultSettings settings, Path folder, Invocation invocation) {
        if (unlocked) {
            return;
        }
        Vault vault = Vault.current();
        Passwords passwords = new Passwords(invocation.console(), folder);
        List<Diagnostic> failures = new ArrayList<>();
        for (Passwords.Identity identity : identities(settings, folder)) {
            try {
                vault.add(passwords.read(identity, settings.label(), false));
            } catch (InputException e) {
                failures.addAll(e.diagnostics());
            }
        }
        if (vault.passwords().isEmpty() && !failures.isEmpty()) {
            throw new InputException(failures);
        }
        failures.forEach(failure -> invocation.warn(failure.toString()));
        if (settings.matchLabels()) {
            vault.matchLabels();
        }
        unlocked = true;
    }
}
