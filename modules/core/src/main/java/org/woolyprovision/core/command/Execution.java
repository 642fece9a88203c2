package org.woolyprovision.core.command;

import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.module.Expansion;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.shell.ShellWords;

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

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS");
    private static final int CANNOT_START = 126;
    private static final int NOT_FOUND = 127;
    private static final long NO_SUCH_FILE = 2;
    private static final long DENIED = 13;

    /** {@code written} is the command as {@code cmd} reports it: a list of words, or a shell's text. */
    Outcome plan(Command bare, String description, Object written, HostView host) {
        Result known = Result.OK.with("cmd", written);
        Optional<Obstacle> obstacle = obstacle(host);
        if (obstacle.isPresent()) {
            Obstacle why = obstacle.get();
            return Outcome.of(withOutput(
                            untimed(known), CommandResult.of(0, "skipped, since " + why.path() + " " + why.state(), ""))
                    .with("msg", "Did not run command since '" + why.path() + "' " + why.state()));
        }
        Command command = stdin.filter(text -> !text.isEmpty())
                .map(text -> Content.of(stdinAddNewline ? text + "\n" : text))
                .map(bare::withInput)
                .orElse(bare);
        OffsetDateTime start = OffsetDateTime.now(ZoneId.systemDefault());
        return Outcome.of(change(command, description)).reporting(known).then(results -> {
            CommandResult ran = results.get(0);
            return unstarted(known, ran, written).orElseGet(() -> conclude(timed(known, start), ran));
        });
    }

    /** Why the command need not run. */
    record Obstacle(HostPath path, String state) {}

    Optional<Obstacle> obstacle(HostView host) {
        return creates.filter(path -> Glob.matchesAnything(placed(path), host))
                .map(path -> new Obstacle(path, "exists"))
                .or(() -> removes.filter(path -> !Glob.matchesAnything(placed(path), host))
                        .map(path -> new Obstacle(path, "does not exist")));
    }

    Change change(Command command, String description) {
        List<HostPath> guards = Stream.concat(creates.stream(), removes.stream())
                .map(this::placed)
                .toList();
        return new Change.RunCommand(
                        description,
                        chdir.map(command::in).orElse(command).within(Duration.ZERO),
                        guards.isEmpty() ? Effect.UNCHECKED : Effect.UNDECLARED)
                .touching(guards.stream().filter(path -> !Glob.isPattern(path)).toList());
    }

    private HostPath placed(HostPath path) {
        return chdir.map(folder -> folder.resolve(path.text())).orElse(path);
    }

    private static Result untimed(Result result) {
        return result.with("start", null).with("end", null).with("delta", null);
    }

    private static Result timed(Result result, OffsetDateTime start) {
        OffsetDateTime end = OffsetDateTime.now(start.getOffset());
        Duration took = Duration.between(start, end);
        return result.with("start", TIME.format(start))
                .with("end", TIME.format(end))
                .with(
                        "delta",
                        String.format(
                                Locale.ROOT,
                                "%d:%02d:%02d.%06d",
                                took.toHours(),
                                took.toMinutesPart(),
                                took.toSecondsPart(),
                                took.toNanosPart() / 1000));
    }

    /** The shell that starts a command tells of a missing folder or program in one line, and under its own name. */
    private Optional<Result> unstarted(Result known, CommandResult ran, Object written) {
        String said = ran.stderr().strip();
        if ((ran.exitCode() != CANNOT_START && ran.exitCode() != NOT_FOUND)
                || !ran.stdout().isEmpty()
                || !said.startsWith("/bin/sh: ")) {
            return Optional.empty();
        }
        Result blank = withOutput(untimed(known), CommandResult.of(0, "", "")).with("changed", false);
        if (chdir.isPresent() && ran.exitCode() == CANNOT_START && said.contains(": cd: ")) {
            return Optional.of(blank.with("rc", null)
                    .failing("cannot enter " + chdir.get()
                            + " to run the command. Make the folder, or correct \"chdir\"."));
        }
        if (written instanceof List<?> words
                && words.get(0) instanceof String program
                && (said.contains(": " + program + ": ") || Expansion.appliesTo(program))) {
            boolean missing = ran.exitCode() == NOT_FOUND;
            return Optional.of(blank.with("rc", missing ? NO_SUCH_FILE : DENIED)
                    .with(
                            "cmd",
                            ShellWords.join(words.stream().map(String::valueOf).toList()))
                    .failing("cannot run " + program
                            + (missing
                                    ? ": No such file or directory. Install it, or give its full path."
                                    : ": Permission denied. Make it executable.")));
        }
        return Optional.empty();
    }

    Result conclude(Result known, CommandResult ran) {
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
        return result.with(name, kept).with(name + "_lines", new Lines(kept));
    }
}
