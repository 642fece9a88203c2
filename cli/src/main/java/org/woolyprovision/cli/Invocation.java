package org.woolyprovision.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.cli.json.Document;
import org.woolyprovision.cli.settings.Settings;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.terminal.Console;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.text.DiagnosticText;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.secret.Secrets;
import org.woolyprovision.engine.transport.Prompts;

/** One run of the program. It ends once, which is what makes JSON output exactly one document. */
final class Invocation {
    private static final int SIGNALLED = 128;

    private final Console console;
    private final Path folder;
    private final Map<String, String> environment;
    private final Optional<String> command;
    private final boolean json;
    private final int verbosity;
    private final Prompts prompts;
    private final Set<String> warnings = new LinkedHashSet<>();
    private volatile boolean changedAHost;
    private volatile int signal;
    private boolean ended;

    Invocation(Console console, Path folder, Optional<String> command, boolean json, int verbosity) {
        this(console, folder, System.getenv(), command, json, verbosity);
    }

    Invocation(
            Console console,
            Path folder,
            Map<String, String> environment,
            Optional<String> command,
            boolean json,
            int verbosity) {
        this.environment = environment;
        this.console = console;
        this.folder = folder;
        this.command = command;
        this.json = json;
        this.verbosity = verbosity;
        this.prompts =
                console.inputIsTerminal() ? Prompts.on(question -> askDuringRun(console, question)) : Prompts.NONE;
    }

    Console console() {
        return console;
    }

    Path folder() {
        return folder;
    }

    /** Those of a command that is given in {@code current}. */
    Settings settings(Path current, Optional<Path> playbook) {
        return Settings.find(current, playbook, environment, this::warn);
    }

    Map<String, String> environment() {
        return environment;
    }

    boolean json() {
        return json;
    }

    int verbosity() {
        return verbosity;
    }

    boolean changedAHost() {
        return changedAHost;
    }

    void noteChangeToAHost() {
        changedAHost = true;
    }

    void noteSignal(int number) {
        signal = number;
    }

    boolean isInterrupted() {
        return signal != 0;
    }

    /** For what turns out to be needed during a run, such as a key's passphrase. */
    Prompts prompts() {
        return prompts;
    }

    private static Optional<String> askDuringRun(Console console, String question) {
        try {
            return console.askSecret(question);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Prints the text form of the answer, unless JSON was asked for. */
    void show(List<Line> lines) {
        if (!json) {
            console.out().print(lines);
        }
    }

    synchronized void warn(String text) {
        String warning = Secrets.mask(text);
        if (warnings.add(warning)) {
            console.err().print(DiagnosticText.warning(warning));
        }
    }

    synchronized int fail(Ending ending, List<Diagnostic> errors) {
        if (!ended) {
            console.err().print(DiagnosticText.errors(errors));
        }
        return end(ending, errors, Map.of());
    }

    /** {@code fields} are the command's own part of the JSON document. */
    int end(Ending ending, Map<String, ?> fields) {
        return end(ending, List.of(), fields);
    }

    private synchronized int end(Ending ending, List<Diagnostic> errors, Map<String, ?> fields) {
        if (json && !ended) {
            console.out().write(Document.write(command, ending, errors, List.copyOf(warnings), fields));
        }
        ended = true;
        Optional<String> loss = console.out().loss();
        loss.ifPresent(reason -> console.err()
                .print(DiagnosticText.errors(List.of(Diagnostic.of("standard output could not be written: " + reason)
                        .withRemedy("the command ran to its end, but its report is incomplete")))));
        if (ending == Ending.INTERRUPTED) {
            return SIGNALLED + signal;
        }
        return (loss.isPresent() && ending == Ending.OK ? Ending.FAILED : ending).exitCode();
    }
}
