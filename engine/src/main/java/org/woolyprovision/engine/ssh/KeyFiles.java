package org.woolyprovision.engine.ssh;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.woolyprovision.engine.transport.Prompts;

/** The private keys of one run, each read and unlocked once. Safe for many threads. */
final class KeyFiles {
    private final Prompts prompts;
    private final Map<Path, KeyFile> files = new ConcurrentHashMap<>();
    private final Map<String, KeyFile> texts = new ConcurrentHashMap<>();
    private final Map<Unlocking, KeyFile> unlocked = new HashMap<>();

    private record Unlocking(KeyFile file, Optional<String> passphrase, boolean mayAsk) {}

    KeyFiles(Prompts prompts) {
        this.prompts = prompts;
    }

    KeyFile read(Path file) {
        return files.computeIfAbsent(file, KeyFile::read);
    }

    KeyFile parse(String key) {
        return texts.computeIfAbsent(
                key,
                text -> KeyFile.parse(
                        "ansible_private_key", text.lines().map(String::strip).toList()));
    }

    /** The key with its private half, or else with the reason why it has none. */
    synchronized KeyFile unlock(KeyFile file, SshTarget.Credentials credentials) {
        return unlocked.computeIfAbsent(
                new Unlocking(file, credentials.secrets().passphrase(), credentials.mayAsk() && prompts.areAnswered()),
                this::unlock);
    }

    private KeyFile unlock(Unlocking wanted) {
        KeyFile file = wanted.file();
        String reason;
        if (wanted.passphrase().isPresent()) {
            reason = "is not opened by ansible_private_key_passphrase; correct that, or ";
        } else if (wanted.mayAsk()) {
            reason = "has a passphrase, and the right one was not typed; run again, or ";
        } else {
            reason = "has a passphrase, and nobody can be asked for it; run on a terminal without BatchMode, set"
                    + " ansible_private_key_passphrase, or ";
        }
        return wanted.passphrase()
                .flatMap(file::unlock)
                .or(() -> wanted.mayAsk() ? prompts.unlock(file.name(), file::unlock) : Optional.empty())
                .orElseGet(() -> file.withObstacle(reason + file.useAgent()));
    }
}
