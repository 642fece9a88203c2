package org.woolyprovision.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.woolyprovision.lab.Result;

/** A folder of keys and certificates, made by OpenSSH. */
record Keys(Path folder) {
    static final List<String> AUTHORISED =
            List.of("ed25519", "ecdsa384", "ecdsa521", "rsa", "pem_rsa", "pem_ecdsa", "pkcs8_rsa", "pkcs8_ecdsa");

    static Keys generate(Path folder) throws IOException {
        Keys keys = new Keys(Files.createDirectories(folder));
        for (String name : List.of("ed25519", "host_ed25519", "authority", "stranger", "signed", "locked")) {
            keys.make(name, "-t", "ed25519");
        }
        for (String name : List.of("rsa", "host_rsa", "signed_rsa")) {
            keys.make(name, "-t", "rsa", "-b", "2048");
        }
        keys.make("host_ecdsa", "-t", "ecdsa");
        keys.make("ecdsa384", "-t", "ecdsa", "-b", "384");
        keys.make("ecdsa521", "-t", "ecdsa", "-b", "521");
        for (String format : List.of("pem", "pkcs8")) {
            keys.make(format + "_rsa", "-t", "rsa", "-b", "2048", "-m", format);
            keys.make(format + "_ecdsa", "-t", "ecdsa", "-m", format);
        }
        keys.make("locked_pem", "-t", "ecdsa", "-m", "pem", "-N", "a passphrase");
        keys.make("locked_pkcs8", "-t", "rsa", "-b", "2048", "-m", "pkcs8", "-N", "a passphrase");
        Files.copy(keys.path("locked"), keys.path("unlocked"), StandardCopyOption.COPY_ATTRIBUTES);
        keys.keygen("-p", "-a", "1", "-P", "", "-N", "a passphrase", "-f", "locked");
        keys.keygen("-s", "authority", "-I", "user", "-n", "admin", "signed.pub", "signed_rsa.pub");
        keys.certify("host_ed25519", "valid", "-n", "127.0.0.1");
        keys.certify("host_ed25519", "expired", "-n", "127.0.0.1", "-V", "20200101:20200102");
        keys.certify("host_ed25519", "foreign", "-n", "other");
        keys.certify("host_rsa", "rsa", "-n", "127.0.0.1");
        Files.write(
                keys.path("authorized_keys"),
                Stream.concat(AUTHORISED.stream(), Stream.of("locked", "locked_pem", "locked_pkcs8"))
                        .map(keys::publicKey)
                        .toList());
        return keys;
    }

    Path path(String name) {
        return folder.resolve(name);
    }

    String publicKey(String name) {
        try {
            return Files.readString(path(name + ".pub")).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String fingerprint(String name) {
        return keygen("-l", "-f", name + ".pub").split(" ")[1];
    }

    String keygen(String... arguments) {
        return run(Map.of(), with(List.of("ssh-keygen"), arguments)).text();
    }

    /** Runs one of OpenSSH's programs in the folder, out of reach of the user's own agent. */
    Result run(Map<String, String> environment, List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().remove("SSH_AUTH_SOCK");
        builder.environment().putAll(environment);
        try {
            Process process = builder.redirectErrorStream(true).start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Result(command, process.onExit().join().exitValue(), output, "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void make(String name, String... options) {
        keygen(with(List.of("-q", "-N", "", "-C", name, "-f", name), options).toArray(String[]::new));
    }

    private void certify(String key, String name, String... options) throws IOException {
        List<String> signing = with(List.of("-s", "authority", "-h", "-I", name), options);
        keygen(with(signing, key + ".pub").toArray(String[]::new));
        Files.move(path(key + "-cert.pub"), path(name + ".certificate"));
    }

    private static List<String> with(List<String> first, String... rest) {
        return Stream.concat(first.stream(), Stream.of(rest)).toList();
    }
}
