package org.woolyprovision.engine.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.InputException;

/** A run keeps a connection to every host. Without room for them all, it would lose hosts half way through. */
final class OpenFiles {

    private static final Path LIMITS = Path.of("/proc/self/limits");
    private static final Pattern LIMIT = Pattern.compile("Max open files +(\\d{1,18}) ");

    /** Jars, templates, and the files that are being sent. */
    private static final int FOR_THE_REST = 64;

    private OpenFiles() {}

    /** @throws InputException unless this process may open so many files for its connections, and one for each worker */
    static void require(int forConnections, int hosts, int forks) {
        long needed = (long) forConnections + Math.min(hosts, forks) + FOR_THE_REST;
        limit().filter(limit -> limit < needed).ifPresent(limit -> {
            throw new InputException(
                    "a run on " + hosts + " hosts needs " + needed + " open files, and the limit is " + limit,
                    "raise it with \"ulimit -n " + needed
                            + "\", or with LimitNOFILE in a unit; or take fewer hosts with --limit");
        });
    }

    /** Java has raised it to the hard limit by now. */
    private static Optional<Long> limit() {
        try {
            return LIMIT.matcher(Files.readString(LIMITS))
                    .results()
                    .findFirst()
                    .map(found -> Long.valueOf(found.group(1)));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
