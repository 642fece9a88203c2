package org.woolyprovision.engine.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes a freshly started {@code /bin/sh} to the point where it runs as the wanted user and its streams hold nothing
 * but what the engine puts there. Every transport uses it.
 */
public final class ShellHandshake {
    private static final int LONGEST_LINE = 1024;

    private final StartScript script;
    private final Duration limit;
    private final ErrorTail errors = new ErrorTail();
    private final ErrorTail noise = new ErrorTail();
    private final ShellChannel shell;
    private final AtomicBoolean settled = new AtomicBoolean();
    private final Object writing = new Object();
    private volatile boolean timedOut;
    private volatile boolean askedAgain;
    private boolean reachedSudo;

    private ShellHandshake(Function<ErrorTail, ShellChannel> launch, StartScript script, Duration limit) {
        this.script = script;
        this.limit = limit;
        this.shell = launch.apply(errors);
    }

    /**
     * Does the work of {@link Connection#openShell}.
     *
     * @param launch starts {@code /bin/sh} as the login user, with its standard error going to the given tail
     * @param limit how long the login's start-up files and sudo may take together
     */
    public static ShellChannel open(Function<ErrorTail, ShellChannel> launch, Optional<Become> become, Duration limit) {
        if (become.flatMap(Become::password).orElse("").chars().anyMatch(c -> c == '\n' || c == '\r')) {
            throw SudoRefusal.lineBreak(become.orElseThrow());
        }
        ShellHandshake attempt = new ShellHandshake(launch, StartScript.of(become, false), limit);
        if (attempt.succeeds()) {
            return attempt.shell;
        }
        if (attempt.reachedSudo && SudoRefusal.wantsTerminal(attempt.errors.text())) {
            attempt = new ShellHandshake(launch, StartScript.of(become, true), limit);
            if (attempt.succeeds()) {
                return attempt.shell;
            }
        }
        throw attempt.failure();
    }

    private boolean succeeds() {
        Future<?> alarm = Background.after(limit, this::giveUp);
        boolean ready = false;
        try {
            send(script.text());
            ready = awaitShell();
            return ready;
        } catch (IOException e) {
            if (timedOut || askedAgain) {
                return false;
            }
            throw new UnreachableException(
                    "the connection was lost while a shell was starting" + SudoRefusal.quoting("" + e.getMessage())
                            + ". Check the host and the network, and run again.",
                    e);
        } finally {
            alarm.cancel(false);
            if (ready) {
                errors.clear();
            } else {
                errors.awaitEnd(Duration.ofSeconds(1));
                shell.close();
            }
        }
    }

    private void giveUp() {
        if (settled.compareAndSet(false, true)) {
            timedOut = true;
            shell.close();
        }
    }

    private boolean awaitShell() throws IOException {
        Thread answering = new Thread(this::answerPrompt, "sudo-password");
        answering.setDaemon(true);
        try {
            for (Optional<String> state = nextState(); state.isPresent(); state = nextState()) {
                switch (state.get()) {
                    case "sudo" -> {
                        if (!reachedSudo && become().password().isPresent()) {
                            answering.start();
                        }
                        reachedSudo = true;
                    }
                    case "no-sudo" -> throw SudoRefusal.missing(become());
                    case "no-script" -> throw SudoRefusal.noTerminal(become());
                    case "elevated" -> {
                        boolean inTime = settled.compareAndSet(false, true);
                        send(script.mark() + "\n");
                        return inTime;
                    }
                    default -> {
                        return settled.compareAndSet(false, true);
                    }
                }
            }
            return false;
        } finally {
            answering.interrupt();
        }
    }

    /** Sends the password only once sudo has asked, and only once: more tries could lock the account. */
    private void answerPrompt() {
        try {
            if (!errors.awaitMark(script.prompt(), 1)) {
                return;
            }
            synchronized (writing) {
                if (settled.get()) {
                    return;
                }
                send(become().password().orElseThrow() + "\n");
            }
            if (errors.awaitMark(script.prompt(), 2) && settled.compareAndSet(false, true)) {
                askedAgain = true;
                Background.run(shell::close);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Reads a byte at a time, so that nothing after the last mark is taken from the engine. */
    private Optional<String> nextState() throws IOException {
        Pattern marked = Pattern.compile(script.mark() + " (ready|sudo|no-sudo|no-script|elevated)$");
        StringBuilder line = new StringBuilder();
        for (int next = shell.output().read(); next >= 0; next = shell.output().read()) {
            line.append((char) next);
            if (next == '\n') {
                Matcher state = marked.matcher(line);
                if (state.find()) {
                    return Optional.of(state.group(1));
                }
                keepNoise(line, line.length());
            } else if (line.length() > 2 * LONGEST_LINE) {
                keepNoise(line, LONGEST_LINE);
            }
        }
        keepNoise(line, line.length());
        return Optional.empty();
    }

    private void keepNoise(StringBuilder line, int length) {
        noise.append(line.substring(0, length).getBytes(StandardCharsets.ISO_8859_1), 0, length);
        line.delete(0, length);
    }

    /** A shell that has already ended cannot be written to; what it printed says why, so reading goes on. */
    private void send(String text) {
        synchronized (writing) {
            try {
                shell.input().write(text.getBytes(UTF_8));
                shell.input().flush();
            } catch (IOException e) {
                errors.awaitEnd(Duration.ofSeconds(1));
            }
        }
    }

    private Become become() {
        return script.become().orElseThrow();
    }

    private RuntimeException failure() {
        if (reachedSudo) {
            // What came before the prompt is sudo's lecture.
            String text = errors.text();
            String said =
                    text.substring(Math.max(0, text.indexOf(script.prompt()))).replace(script.prompt(), "");
            if (timedOut) {
                return SudoRefusal.silent(become(), limit, said);
            }
            return askedAgain ? SudoRefusal.askedAgain(become(), said) : SudoRefusal.explain(become(), said);
        }
        String said = SudoRefusal.quoting(noise.text() + "\n" + errors.text());
        return new UnreachableException(
                timedOut
                        ? "the login did not start /bin/sh within " + limit.toSeconds() + " s" + said
                                + ". Look for a start-up file that waits for input or a home folder that hangs, or"
                                + " raise ansible_timeout."
                        : "the login ended before it started /bin/sh" + said
                                + ". Use an account (ansible_user) with a working shell and no forced command.");
    }
}
