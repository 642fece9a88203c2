package org.woolyprovision.cli.settings;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Where vault passwords come from, besides the flags.
 *
 * @param identities as for {@code --vault-id}
 * @param label that of a password which has none of its own
 * @param matchLabels whether a password is tried only on data with its label
 * @param encryptWith the label of the password that encrypts, where there are several
 */
public record VaultSettings(
        List<String> identities,
        Optional<Path> passwordFile,
        boolean ask,
        String label,
        boolean matchLabels,
        Optional<String> encryptWith) {

    VaultSettings withPasswordFile(Path file) {
        return new VaultSettings(identities, Optional.of(file), ask, label, matchLabels, encryptWith);
    }
}
