package org.woolyprovision.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.settings.VaultSettings;
import org.woolyprovision.cli.vault.Passwords;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.vault.Password;
import org.woolyprovision.engine.vault.Vault;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "vault",
        description = "Encrypt, decrypt or show files in Ansible Vault's format.",
        sortOptions = false,
        customSynopsis = {
            "wooly-provision vault encrypt|decrypt|view|rekey [OPTIONS] [FILE...]",
            "       wooly-provision vault encrypt_string [OPTIONS] [TEXT...]"
        },
        footer = "%nWith no FILE or TEXT, or with -, it reads standard input. With no password, it asks.")
final class VaultCommand implements Subcommand {
    private static final List<String> ACTIONS = new Choices.VaultActions().words;
    private static final Passwords.Identity TYPED = new Passwords.Identity(Optional.empty(), Passwords.PROMPT);

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "ACTION",
            completionCandidates = Choices.VaultActions.class,
            description = "encrypt, decrypt, view, rekey or encrypt_string.")
    private String action = "";

    @Parameters(index = "1..*", paramLabel = "FILE", description = "The files, or the texts of encrypt_string.")
    private List<String> operands = new ArrayList<>();

    @Option(
            names = "--output",
            paramLabel = "FILE",
            order = 1,
            description = "Write here, and keep the file; - is standard output.")
    private @Nullable String output;

    @Option(
            names = {"-n", "--name", "--stdin-name"},
            paramLabel = "NAME",
            order = 2,
            description = "The variable's name, for encrypt_string. May be repeated.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = "--encrypt-vault-id",
            paramLabel = "LABEL",
            order = 3,
            description = "Which of several passwords encrypts.")
    private @Nullable String encryptWith;

    @Option(
            names = "--new-vault-password-file",
            paramLabel = "FILE",
            order = 4,
            description = "The new password, for rekey.")
    private @Nullable String newFile;

    @Option(names = "--new-vault-id", paramLabel = "LABEL@SOURCE", order = 5, description = "The same, with a label.")
    private @Nullable String newIdentity;

    @Mixin
    private VaultFlags flags = new VaultFlags();

    @Override
    public int perform(Invocation invocation) {
        checkUsage();
        VaultSettings settings =
                invocation.settings(invocation.folder(), Optional.empty()).vault();
        Passwords passwords = new Passwords(invocation.console(), invocation.folder());
        if (flags.identities(settings, invocation.folder()).isEmpty()) {
            Vault.current().add(passwords.read(TYPED, settings.label(), action.startsWith("encrypt")));
        }
        flags.unlock(settings, invocation.folder(), invocation);
        Optional<Password> sealing = switch (action) {
            case "decrypt", "view" -> Optional.empty();
            case "rekey" -> Optional.of(passwords.read(newPassword(), settings.label(), true));
            default -> Optional.of(chosen(settings));
        };

        return new VaultWork(action, sealing, names, FlagValues.given("--output", output), invocation).on(operands);
    }

    private void checkUsage() {
        String choices = "vault takes " + String.join(", ", ACTIONS);
        if (action.equals("edit") || action.equals("create")) {
            throw new InputException(
                    "vault " + action + " is not supported", "use vault decrypt and vault encrypt around your editor");
        }
        if (!ACTIONS.contains(action)) {
            throw new InputException(
                    Diagnostic.of(action.isEmpty() ? "vault needs an action" : "unknown action \"" + action + "\"")
                            .suggesting(action, ACTIONS, choices));
        }
        refuseUnless(output == null || action.matches("encrypt.*|decrypt"), "--output");
        refuseUnless(names.isEmpty() || action.equals("encrypt_string"), "--name");
        refuseUnless(encryptWith == null || action.startsWith("encrypt"), "--encrypt-vault-id");
        refuseUnless((newFile == null && newIdentity == null) || action.equals("rekey"), "a new password");
        if (newFile != null && newIdentity != null) {
            throw new InputException("there are two new passwords", "give --new-vault-password-file or --new-vault-id");
        }
        if (output != null && operands.size() > 1) {
            throw new InputException("--output takes the result of one input", "run the command once for each");
        }
    }

    private void refuseUnless(boolean fits, String flag) {
        if (!fits) {
            throw new InputException("vault " + action + " does not take " + flag, "leave it out");
        }
    }

    private Passwords.Identity newPassword() {
        return FlagValues.given("--new-vault-id", newIdentity)
                .or(() -> FlagValues.given("--new-vault-password-file", newFile).map(file -> "@" + file))
                .map(Passwords.Identity::parse)
                .orElse(TYPED);
    }

    private Password chosen(VaultSettings settings) {
        Optional<String> label = Optional.ofNullable(encryptWith).or(settings::encryptWith);
        List<Password> all = Vault.current().passwords();
        List<Password> fitting = all.stream()
                .filter(password -> label.map(password.label()::equals).orElse(true))
                .toList();
        if (fitting.isEmpty() || (fitting.size() > 1 && label.isEmpty())) {
            throw new InputException(
                    label.map(text -> "no password has the label \"" + text + "\"")
                            .orElse("several passwords could encrypt"),
                    "give --encrypt-vault-id one of: "
                            + all.stream().map(Password::label).distinct().collect(Collectors.joining(", ")));
        }
        return fitting.get(0);
    }
}
