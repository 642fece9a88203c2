package org.woolyprovision.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.json.Fields;
import org.woolyprovision.cli.settings.UserPaths;
import org.woolyprovision.cli.settings.VaultSettings;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.cli.vault.Passwords;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.input.SizeLimit;
import org.woolyprovision.engine.local.AtomicFile;
import org.woolyprovision.engine.local.Reasons;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.vault.Envelope;
import org.woolyprovision.engine.vault.Password;
import org.woolyprovision.engine.vault.Vault;
import org.woolyprovision.engine.yaml.SourceText;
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
    private static final String STREAM = "-";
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

    /** What was made of one operand. It goes to standard output unless it has a file. */
    private record Product(Optional<Path> file, Content content) {}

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

        // No file is written until all have been read, so one wrong password leaves every file as it was.
        List<String> inputs = operands.isEmpty() ? List.of(STREAM) : operands;
        Diagnostics problems = new Diagnostics();
        List<Product> products = IntStream.range(0, inputs.size())
                .mapToObj(index -> problems.attempt(() -> action.equals("encrypt_string")
                        ? value(inputs.get(index), index, sealing.orElseThrow(), invocation)
                        : file(inputs.get(index), sealing, invocation)))
                .flatMap(Optional::stream)
                .toList();
        problems.throwIfAny();
        return deliver(products, invocation);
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

    private Product value(String operand, int index, Password password, Invocation invocation) {
        byte[] text = operand.equals(STREAM) ? read(operand, invocation) : operand.getBytes(UTF_8);
        if (text.length == 0) {
            throw new InputException("the text to encrypt is empty", "give it as an argument, or on standard input");
        }
        String yaml = (index < names.size() ? names.get(index) + ": " : "") + "!vault |\n"
                + Envelope.seal(text, password).indent(10);
        return new Product(destination(STREAM, invocation), Content.of(yaml));
    }

    private Product file(String operand, Optional<Password> sealing, Invocation invocation) {
        String name = operand.equals(STREAM) ? "standard input" : operand;
        byte[] bytes = read(operand, invocation);
        boolean encrypting = action.equals("encrypt");
        if (Envelope.isOne(bytes) == encrypting) {
            throw encrypting
                    ? new InputException(name + " is encrypted already", "use vault rekey to change its password")
                    : new InputException(name + " is not encrypted", "name a file that starts with $ANSIBLE_VAULT");
        }
        byte[] plain = encrypting ? bytes : Vault.current().decrypt(bytes, name);
        Optional<Path> file = destination(action.equals("view") ? STREAM : operand, invocation);
        return new Product(
                file,
                sealing.map(password -> Content.of(Envelope.seal(plain, password)))
                        .orElseGet(() -> Content.of(plain)));
    }

    private Optional<Path> destination(String otherwise, Invocation invocation) {
        Optional<Path> file = Optional.of(FlagValues.given("--output", output).orElse(otherwise))
                .filter(name -> !name.equals(STREAM))
                .map(name -> UserPaths.resolve(invocation.folder(), name));
        try {
            if (file.isPresent()) {
                AtomicFile.probe(file.get());
            }
        } catch (IOException e) {
            throw unwritable(file.orElseThrow(), e, "no file was changed");
        }
        return file;
    }

    private static byte[] read(String operand, Invocation invocation) {
        try {
            return operand.equals(STREAM)
                    ? SizeLimit.HELD.read(invocation.console().in(), "standard input")
                    : SizeLimit.HELD.read(UserPaths.resolve(invocation.folder(), operand), operand);
        } catch (IOException e) {
            throw new InputException("cannot read " + operand + ": " + Reasons.of(e), "check the path");
        }
    }

    private int deliver(List<Product> products, Invocation invocation) {
        List<String> written = new ArrayList<>();
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        for (Product product : products) {
            if (product.file().isEmpty()) {
                printed.writeBytes(product.content().bytes());
                continue;
            }
            Path file = product.file().get();
            try {
                AtomicFile.writePrivately(file, product.content().bytes());
            } catch (IOException e) {
                throw unwritable(file, e, "it is as it was, and so are the files after it");
            }
            written.add(SourceText.nameOf(file));
            String done = action.equals("rekey") ? "Rekeyed" : action.equals("decrypt") ? "Decrypted" : "Encrypted";
            invocation.show(List.of(Line.of(Style.GOOD, done).then(": " + SourceText.nameOf(file))));
        }
        if (!invocation.json()) {
            invocation.console().out().write(printed.toByteArray());
        }
        return invocation.end(
                Ending.OK,
                new Fields()
                        .with("files", written)
                        .with("content", printed.toString(UTF_8))
                        .toMap());
    }

    private static InputException unwritable(Path file, IOException cause, String state) {
        return new InputException(
                "cannot write " + SourceText.nameOf(file) + ": " + Reasons.of(cause),
                "make its folder writable, with room in it; " + state);
    }
}
