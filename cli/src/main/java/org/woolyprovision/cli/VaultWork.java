package org.woolyprovision.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.woolyprovision.cli.json.Fields;
import org.woolyprovision.cli.settings.UserPaths;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Style;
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

/**
 * Carries out one of {@link VaultCommand}'s actions on its files or texts.
 *
 * @param sealing the password that encrypts the results; without one they are plain
 */
record VaultWork(
        String action, Optional<Password> sealing, List<String> names, Optional<String> output, Invocation invocation) {
    private static final String STREAM = "-";

    /** What was made of one operand. It goes to standard output unless it has a file. */
    private record Product(Optional<Path> file, Content content) {}

    /** Returns the exit code. */
    int on(List<String> operands) {
        // No file is written until all have been read, so one wrong password leaves every file as it was.
        List<String> inputs = operands.isEmpty() ? List.of(STREAM) : operands;
        Diagnostics problems = new Diagnostics();
        List<Product> products = IntStream.range(0, inputs.size())
                .mapToObj(index -> problems.attempt(() -> action.equals("encrypt_string")
                        ? value(inputs.get(index), index, sealing.orElseThrow())
                        : file(inputs.get(index))))
                .flatMap(Optional::stream)
                .toList();
        problems.throwIfAny();
        return deliver(products);
    }

    private Product value(String operand, int index, Password password) {
        byte[] text = operand.equals(STREAM) ? read(operand) : operand.getBytes(UTF_8);
        if (text.length == 0) {
            throw new InputException("the text to encrypt is empty", "give it as an argument, or on standard input");
        }
        String yaml = (index < names.size() ? names.get(index) + ": " : "") + "!vault |\n"
                + Envelope.seal(text, password).indent(10);
        return new Product(destination(STREAM), Content.of(yaml));
    }

    private Product file(String operand) {
        String name = operand.equals(STREAM) ? "standard input" : operand;
        byte[] bytes = read(operand);
        boolean encrypting = action.equals("encrypt");
        if (Envelope.isOne(bytes) == encrypting) {
            throw encrypting
                    ? new InputException(name + " is encrypted already", "use vault rekey to change its password")
                    : new InputException(name + " is not encrypted", "name a file that starts with $ANSIBLE_VAULT");
        }
        byte[] plain = encrypting ? bytes : Vault.current().decrypt(bytes, name);
        Optional<Path> file = destination(action.equals("view") ? STREAM : operand);
        return new Product(
                file,
                sealing.map(password -> Content.of(Envelope.seal(plain, password)))
                        .orElseGet(() -> Content.of(plain)));
    }

    private Optional<Path> destination(String otherwise) {
        Optional<Path> file = Optional.of(output.orElse(otherwise))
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

    private byte[] read(String operand) {
        try {
            return operand.equals(STREAM)
                    ? SizeLimit.HELD.read(invocation.console().in(), "standard input")
                    : SizeLimit.HELD.read(UserPaths.resolve(invocation.folder(), operand), operand);
        } catch (IOException e) {
            throw new InputException("cannot read " + operand + ": " + Reasons.of(e), "check the path");
        }
    }

    private int deliver(List<Product> products) {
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
