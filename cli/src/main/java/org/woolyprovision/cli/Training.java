package org.woolyprovision.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.crypto.Cipher;
import javax.crypto.KeyAgreement;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.woolyprovision.cli.settings.Settings;
import org.woolyprovision.cli.terminal.Console;
import org.woolyprovision.cli.terminal.Output;

/**
 * Uses the program's common paths once, so that the launcher can list their classes for a class-data archive. It makes
 * only dry runs, reads nothing of the user's, and reaches no host.
 */
final class Training {

    private static final List<String> FILES =
            List.of("site.yml", "tasks.yml", "hosts.ini", "hosts.yml", "text.j2", Settings.FILE_NAME);

    private static final List<String> COMMAND_LINES = List.of(
            "--version",
            "--help",
            "validate site.yml -i hosts.ini",
            "inventory --list -i hosts.yml",
            "plan tasks.yml -i hosts.ini",
            "drift tasks.yml -i hosts.ini --format json");

    /** Their classes are archived whether or not the training gets to them. */
    private static final Pattern WHOLE_JARS = Pattern.compile("(wooly-provision|sshj).*\\.jar");

    private Training() {}

    /** The one argument is an empty folder. */
    public static void main(String[] arguments) throws IOException, GeneralSecurityException {
        Path folder = Path.of(arguments[0]);
        for (String name : FILES) {
            try (InputStream file = Objects.requireNonNull(Training.class.getResourceAsStream("training/" + name))) {
                Files.copy(file, folder.resolve(name));
            }
        }
        Output nowhere = new Output(OutputStream.nullOutputStream(), false);
        Console silent = new Console(nowhere, nowhere, InputStream.nullInputStream(), false, Optional.empty());
        for (String line : COMMAND_LINES) {
            Program.run(List.of(line.split(" ")), silent, folder, Map.of("ANSIBLE_CONFIG", "/dev/null"));
        }
        useCiphers();
        Path jar = Path.of(System.getProperty("java.class.path"));
        try (Stream<Path> libraries = Files.list(jar.resolveSibling("lib"))) {
            for (Path each : Stream.concat(Stream.of(jar), libraries).toList()) {
                if (WHOLE_JARS.matcher(each.toFile().getName()).matches()) {
                    loadClassesOf(each);
                }
            }
        }
    }

    /** Those of a usual SSH login. */
    private static void useCiphers() throws GeneralSecurityException {
        KeyPair ephemeral = KeyPairGenerator.getInstance("X25519").generateKeyPair();
        KeyAgreement agreement = KeyAgreement.getInstance("X25519");
        agreement.init(ephemeral.getPrivate());
        agreement.doPhase(ephemeral.getPublic(), true);
        byte[] secret = agreement.generateSecret();
        Signature signature = Signature.getInstance("Ed25519");
        signature.initSign(
                KeyPairGenerator.getInstance("Ed25519").generateKeyPair().getPrivate());
        signature.update(signature.sign());
        Cipher.getInstance("AES/CTR/NoPadding").init(Cipher.ENCRYPT_MODE, new SecretKeySpec(secret, "AES"));
        Mac.getInstance("HmacSHA256").init(new SecretKeySpec(secret, "HmacSHA256"));
    }

    private static void loadClassesOf(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            zip.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.endsWith(".class") && !name.contains("-"))
                    .forEach(name ->
                            load(name.substring(0, name.lastIndexOf('.')).replace('/', '.')));
        }
    }

    private static void load(String name) {
        try {
            Class.forName(name, false, Training.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError e) {
            // It needs an optional library, so no run loads it either.
        }
    }
}
