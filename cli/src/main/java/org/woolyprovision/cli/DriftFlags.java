package org.woolyprovision.cli;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.drift.Severity;
import picocli.CommandLine.Option;

/** The flags that say how a drift check is judged. */
final class DriftFlags {
    private static final String NEVER = "never";

    @Option(
            names = "--fail-on",
            paramLabel = "SEVERITY",
            completionCandidates = Choices.Severities.class,
            description = "The least severity that sets the exit code: info, low (the default), medium, high,"
                    + " critical, or never.")
    private String failOn = Severity.LOW.word();

    /** Empty for {@code never}. */
    Optional<Severity> threshold() {
        Optional<Severity> severity = Severity.named(failOn);
        if (severity.isEmpty() && !failOn.equals(NEVER)) {
            List<String> words = Stream.concat(Arrays.stream(Severity.values()).map(Severity::word), Stream.of(NEVER))
                    .toList();
            throw new InputException(Diagnostic.of("unknown severity \"" + failOn + "\"")
                    .suggesting(failOn, words, "--fail-on takes one of " + String.join(", ", words)));
        }
        return severity;
    }
}
