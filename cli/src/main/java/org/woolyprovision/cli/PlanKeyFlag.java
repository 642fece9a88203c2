package org.woolyprovision.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.settings.UserPaths;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.local.LocalUser;
import picocli.CommandLine.Option;

/** Where the key of saved plans is. */
final class PlanKeyFlag {
    private static final String FLAG = "--plan-key";

    @Option(
            names = FLAG,
            paramLabel = "FILE",
            order = 5,
            description = "The key that seals saved plans; by default ~/.local/state/wooly-provision/plan.key.")
    private @Nullable String file;

    Path file(Path folder) {
        return FlagValues.given(FLAG, file)
                .map(name -> UserPaths.resolve(folder, name))
                .orElseGet(
                        () -> LocalUser.folder("XDG_STATE_HOME", ".local/state").resolve("wooly-provision/plan.key"));
    }

    boolean isGiven() {
        return file != null;
    }

    void refuseWithout(String other) {
        if (isGiven()) {
            throw new InputException(FLAG + " is for saved plans", "add " + other + ", or leave it out");
        }
    }
}
