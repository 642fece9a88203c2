package org.woolyprovision.core.command;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

/** What {@code command} and {@code shell} share: when and how the command runs, and what is reported. */
record Execution(
        Optional<HostPath> chdir,
        Optional<HostPath> creates,
        Optional<HostPath> removes,
        Optional<String> stdin,
        boolean stdinAddNewline,
        boolean stripEmptyEnds) {
    static final String CHDIR = "The folder to run in.";
    static final String CREATES = "It does not run if this path, or a match of this pattern, exists.";
    static final String REMOVES = "It runs only if this path, or a match of this pattern, exists.";
    static final String STDIN = "Its standard input.";
    static final String NEWLINE = "Whether a newline is added to `stdin`.";
    static final String STRIP = "Whether line ends are taken off the end of `stdout` and `stderr`.";

    /** {@code written} is the command as {@code cmd} reports it. */
    Outcome plan(Command bare, String description, Object written, HostView host) {
        Result known = Result.OK.with("cmd", written);
        if (creates.filter(path -> Glob.matchesAnything(placed(path), host)).isPresent()) {
            return skip(known, creates.get(), "exists");
        }
        if (removes.filter(path -> !Glob.matchesAnything(placed(path), host)).isPresent()) {
            return skip(known, removes.get(), "does not exist");
        }
        Command command = chdir.map(bare::in).orElse(bare).within(Duration.ZERO);
        command = stdin.filter(text -> !text.isEmpty())
                .map(text -> Content.of(stdinAddNewline ? text + "\n" : text))
                .map(command::withInput)
                .orElse(command);
        List<HostPath> guards = Stream.concat(creates.stream(), removes.stream())
                .map(this::placed)
                .toList();
        Change run = new Change.RunCommand(
                        description, command, guards.isEmpty() ? Effect.UNCHECKED : Effect.UNDECLARED)
                .touching(guards.stream().filter(path -> !Glob.isPattern(path)).toList());
        return Outcome.of(run).reporting(known).then(results -> conclude(known, results.get(0)));
    }

    private HostPath placed(HostPath path) {
        return chdir.map(folder -> folder.resolve(path.text())).orElse(path);
    }

    private Outcome skip(Result known, HostPath path, String reason) {
        return Outcome.of(withOutput(known, CommandResult.of(0, "skipped, since " + path + " " + reason, ""))
                .with("msg", "Did not run command since '" + path + "' " + reason));
    }

    private Result conclude(Result known, CommandResult ran) {
        Result result = withOutput(known, ran)
                .warning(
                        ran.truncated()
                                ? List.of("the output was too long and is cut off; send it to a file")
                                : List.of());
        return ran.succeeded()
                ? result.with("msg", "")
                : result.with("msg", "non-zero return code").failing("non-zero return code: " + ran.explanation());
    }

    private Result withOutput(Result result, CommandResult ran) {
        Result coded = result.with("rc", (long) ran.exitCode());
        return withStream(withStream(coded, "stdout", ran.stdout()), "stderr", ran.stderr());
    }

    private Result withStream(Result result, String name, String text) {
        int end = text.length();
        while (stripEmptyEnds && end > 0 && "\r\n".indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        String kept = text.substring(0, end);
        return result.with(name, kept).with(name + "_lines", kept.lines().toList());
    }
}
