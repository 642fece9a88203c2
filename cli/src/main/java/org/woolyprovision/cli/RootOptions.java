package org.woolyprovision.cli;

import java.util.List;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The flags that every command takes, before or after its name. */
@Command(
        name = Program.NAME,
        description = "Sets up WoolyAI GPU sharing on a Slurm cluster, and keeps it that way.%n",
        synopsisSubcommandLabel = "COMMAND",
        commandListHeading = "%nCommands:%n",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "%nExit codes, the first that applies:",
            "  4  Bad usage or bad input; no host was changed.",
            "  1  A task or a verification failed.",
            "  2  drift found drift, or doctor found an error.",
            "  3  Incomplete: a host was unreachable, or work was left for later.",
            "  0  Done; nothing wrong."
        })
final class RootOptions {
    private static final List<String> FORMATS = new Choices.Formats().words;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            completionCandidates = Choices.Formats.class,
            scope = ScopeType.INHERIT,
            order = 100,
            description = "text (the default), or json for one document on standard output.")
    private String format = "text";

    @Option(
            names = {"-v", "--verbose"},
            scope = ScopeType.INHERIT,
            order = 101,
            description = "Also show unchanged and skipped tasks. -vvv traces an internal error.")
    private boolean[] verbose = {};

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            order = 102,
            description = "Show this help.")
    boolean help;

    @Option(
            names = "--version",
            versionHelp = true,
            scope = ScopeType.INHERIT,
            order = 103,
            description = "Show the version and the commit.")
    boolean version;

    /** For a command line that does not parse, whose error must still come in the format that was asked for. */
    static boolean asksForJson(List<String> arguments) {
        String format = "text";
        for (int i = 0; i < arguments.size() && !arguments.get(i).equals("--"); i++) {
            if (arguments.get(i).startsWith("--format=")) {
                format = arguments.get(i).substring("--format=".length());
            } else if (i > 0 && arguments.get(i - 1).equals("--format")) {
                format = arguments.get(i);
            }
        }
        return format.equals("json");
    }

    void check() {
        if (!FORMATS.contains(format)) {
            throw new InputException(Diagnostic.of("unknown format \"" + format + "\"")
                    .suggesting(format, FORMATS, "--format takes text or json"));
        }
    }

    boolean json() {
        return format.equals("json");
    }

    int verbosity() {
        return verbose.length;
    }
}
