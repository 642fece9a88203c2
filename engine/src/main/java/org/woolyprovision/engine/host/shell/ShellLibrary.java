package org.woolyprovision.engine.host.shell;

import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Command;

/** The {@code .sh} resources of this package, without their comments. */
final class ShellLibrary {
    static final String FUNCTIONS = Stream.of("serve.sh", "read.sh", "command.sh", "change.sh", "journal.sh")
            .map(ShellLibrary::load)
            .collect(Collectors.joining());
    static final String CHILD = load("child.sh");

    private static final SecureRandom RANDOM = new SecureRandom();

    private ShellLibrary() {}

    /** A word that nothing on the host can guess. */
    static String newToken() {
        byte[] bytes = new byte[12];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    private static String load(String name) {
        return Command.script(ShellLibrary.class, name)
                .script()
                .orElseThrow()
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .collect(Collectors.joining("\n", "", "\n"));
    }
}
