package org.woolyprovision.engine.host.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.shell.ShellWords;

/** One run of a command: the request that starts it, and the reading of its reply. */
public final class CommandCall {
    /** How much of each output stream is kept. */
    public static final int OUTPUT_LIMIT = 8 << 20;

    /** The deadline of a command that sets none: a host on which one hangs must not hold up the others for ever. */
    public static final Duration LONGEST = Duration.ofHours(6);

    private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    private static final Duration GRACE = Duration.ofMinutes(1);
    private static final Set<Integer> STATUSES_OF_TIMEOUT = Set.of(124, 137);

    private final Command command;
    private final Duration timeout;
    private final boolean glance;
    private final String secret = ShellLibrary.newToken();
    private final long started = System.nanoTime();

    /** The command's folder, if it has one, must be absolute. */
    public CommandCall(Command command) {
        this(command, false);
    }

    /** See {@code Fact.isGlance}. */
    public CommandCall(Command command, boolean glance) {
        this.command = command;
        this.timeout = deadlineOf(command);
        this.glance = glance && command.input().isEmpty();
    }

    public static Duration deadlineOf(Command command) {
        return command.timeout().isZero() ? LONGEST : command.timeout();
    }

    public Request request() {
        String program = "set -- " + ShellWords.join(childArguments()) + "\n" + ShellLibrary.CHILD;
        if (glance) {
            return Request.of("glance", secret, program).within(timeout.plus(GRACE));
        }
        Request request = Request.of(
                        "run",
                        secret,
                        Integer.toString(OUTPUT_LIMIT + secret.length() + "=\n".length()),
                        String.format(Locale.ROOT, "%d.%09d", timeout.toSeconds(), timeout.toNanosPart()),
                        program)
                .within(timeout.plus(GRACE));
        return command.input().map(request::sending).orElse(request);
    }

    private List<String> childArguments() {
        if (command.script().isEmpty() && command.words().isEmpty()) {
            throw new TaskFailure("the command is empty; name a program to run");
        }
        List<String> arguments = new ArrayList<>();
        arguments.add(command.directory().map(HostPath::text).orElse(""));
        command.environment().forEach((name, value) -> {
            if (!VARIABLE.matcher(name).matches()) {
                throw new TaskFailure(
                        "\"" + name + "\" cannot name an environment variable; use letters, digits and _");
            }
            arguments.add(name + "=" + value);
        });
        arguments.add("--");
        arguments.addAll(command.script().map(text -> List.of("script", text)).orElse(List.of("program")));
        arguments.addAll(command.words());
        return arguments;
    }

    public CommandResult result(RemoteShell shell, Reply reply) {
        String[] parts = reply.raw().split("=" + secret + "[^\n]*\n", -1);
        if (parts.length != 3 || !parts[2].matches("\\d{1,3}")) {
            throw shell.nonsense();
        }
        int status = Integer.parseInt(parts[2]);
        boolean timedOut = STATUSES_OF_TIMEOUT.contains(status) && System.nanoTime() - started >= timeout.toNanos();
        boolean truncated = parts[0].length() > OUTPUT_LIMIT || parts[1].length() > OUTPUT_LIMIT;
        return new CommandResult(status, decode(parts[0]), decode(parts[1]), timedOut, truncated);
    }

    private static String decode(String raw) {
        byte[] bytes = raw.getBytes(StandardCharsets.ISO_8859_1);
        return new String(bytes, 0, Math.min(bytes.length, OUTPUT_LIMIT), UTF_8);
    }
}
