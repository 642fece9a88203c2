package org.woolyprovision.cli.vault;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.cli.settings.UserPaths;
import org.woolyprovision.cli.terminal.Console;
import org.woolyprovision.cli.terminal.SafeText;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.local.Reasons;
import org.woolyprovision.engine.vault.Envelope;
import org.woolyprovision.engine.vault.Password;
import org.woolyprovision.engine.vault.Vault;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.engine.yaml.SourceText;

/** Reads passwords as Ansible does. {@code folder} is where relative paths start. */
public record Passwords(Console console, Path folder) {
    public static final String PROMPT = "prompt";

    private static final int LONGEST = 1 << 20;

    /** A value of {@code --vault-id}: {@code LABEL@SOURCE}, or only the source, which is a file or {@code prompt}. */
    public record Identity(Optional<String> label, String source) {

        public static Identity parse(String written) {
            int at = written.indexOf('@');
            Identity identity = new Identity(
                    Optional.of(written.substring(0, Math.max(0, at))).filter(label -> !label.isEmpty()),
                    written.substring(at + 1));
            if (identity.source.isBlank() || identity.label.orElse("").matches("(?s).*[;\\p{Cntrl}].*")) {
                throw new InputException(
                        "\"" + written + "\" is no vault id",
                        "write LABEL@FILE or LABEL@prompt, with no ; in the label");
            }
            return identity;
        }

        public boolean prompts() {
            return source.equals(PROMPT) || source.equals("prompt_ask_vault_pass");
        }

        /** In a form that works from any folder. */
        public String from(Path folder) {
            return label.orElse("") + "@" + (prompts() ? source : UserPaths.resolve(folder.toAbsolutePath(), source));
        }
    }

    /** A password that {@code isNew} is typed twice. */
    public Password read(Identity identity, String usualLabel, boolean isNew) {
        String label = identity.label().orElse(usualLabel);
        if (!identity.prompts()) {
            return new Password(label, inFile(UserPaths.resolve(folder, identity.source()), identity.label()));
        }
        String prompt = "vault password" + (label.equals(usualLabel) ? "" : " (" + SafeText.escape(label) + ")");
        String typed = ask((isNew ? "new " : "") + prompt + ": ");
        if (isNew && console.inputIsTerminal() && !typed.equals(ask("new " + prompt + ", once more: "))) {
            throw new InputException("the two passwords differ", "try again; nothing was changed");
        }
        return new Password(label, typed.getBytes(UTF_8));
    }

    /** What a file holds, or prints if it is executable. A script named {@code *-client} is told the label. */
    public byte[] inFile(Path file, Optional<String> label) {
        String name = "the password file " + SourceText.nameOf(file);
        byte[] password;
        try {
            if (Files.isRegularFile(file) && Files.isExecutable(file)) {
                password = run(file, label, name);
            } else {
                try (InputStream in = Files.newInputStream(file)) {
                    password = strip(in.readNBytes(LONGEST), "\\s");
                }
            }
        } catch (IOException e) {
            throw new InputException(
                    "cannot use " + name + ": " + Reasons.of(e), "check the path, and who may read it");
        }
        password = strip(Envelope.isOne(password) ? Vault.current().decrypt(password, name) : password, "\\r\\n");
        if (password.length == 0) {
            throw new InputException(name + " gives an empty password", "put the password in it");
        }
        return password;
    }

    /** The script keeps the terminal, since it may ask for a passphrase of its own. */
    private static byte[] run(Path script, Optional<String> label, String name) throws IOException {
        List<String> command = new ArrayList<>(List.of(script.toAbsolutePath().toString()));
        if (Folders.nameOf(script).matches(".*-client(\\.[^.]*)?")) {
            label.ifPresent(text -> command.addAll(List.of("--vault-id", text)));
        }
        // Java would hand any other file to sh, whose complaint would show the password.
        try (InputStream in = Files.newInputStream(script)) {
            if (!new String(in.readNBytes(4), ISO_8859_1).matches("(?s)#!.*|\177ELF")) {
                throw new InputException(name + " is executable, but no program", "run chmod 600 on it");
            }
        }
        Process process = new ProcessBuilder(command)
                .redirectInput(ProcessBuilder.Redirect.INHERIT)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        byte[] printed;
        try (InputStream in = process.getInputStream()) {
            printed = in.readNBytes(LONGEST);
        }
        int exit = process.onExit().join().exitValue();
        if (exit != 0) {
            throw new InputException(
                    name + " ended with exit code " + exit, "run it by hand; it must print the password and exit 0");
        }
        return printed;
    }

    private String ask(String prompt) {
        String remedy = "type it, give it as a line on standard input, or use --vault-password-file";
        try {
            return console.askSecret(prompt)
                    .map(String::strip)
                    .filter(typed -> !typed.isEmpty())
                    .orElseThrow(() -> new InputException("no vault password was typed", remedy));
        } catch (IOException e) {
            throw new InputException("the vault password could not be read: " + e.getMessage(), remedy);
        }
    }

    private static byte[] strip(byte[] bytes, String characters) {
        return new String(bytes, ISO_8859_1)
                .replaceAll("\\A[" + characters + "]+|[" + characters + "]+\\z", "")
                .getBytes(ISO_8859_1);
    }
}
