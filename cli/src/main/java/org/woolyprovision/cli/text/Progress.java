package org.woolyprovision.cli.text;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;
import org.woolyprovision.cli.terminal.Console;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Output;
import org.woolyprovision.cli.terminal.SafeText;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.engine.report.RunListener;
import org.woolyprovision.engine.report.TaskReport;
import org.woolyprovision.engine.secret.Secrets;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** A line at the foot of the terminal that says what is running and who it waits for, while a listener prints above. */
public final class Progress implements RunListener, AutoCloseable {
    private static final String ERASE = "\r\033[K";
    private static final Duration FRAME = Duration.ofMillis(200);
    private static final int FRAMES_PER_MEASURING = 10;
    private static final int SHORTEST_NAME = 24;

    private final Output terminal;
    private final RunListener above;
    private final long started = System.nanoTime();
    private final Set<String> waiting = new HashSet<>();

    private String task = "Starting";
    private int total;
    private String drawn = "";
    private boolean closed;

    Progress(Output terminal, RunListener above) {
        this.terminal = terminal;
        this.above = above;
    }

    /** Draws nothing unless standard error is a terminal. */
    public static Progress start(Console console, RunListener above) {
        Progress progress = new Progress(console.err(), above);
        console.columns().ifPresent(columns -> {
            Thread painter = new Thread(() -> progress.animate(columns), "progress");
            painter.setDaemon(true);
            painter.start();
        });
        return progress;
    }

    @Override
    public synchronized void playStarted(String name, List<String> hosts) {
        if (!closed) {
            erase();
            above.playStarted(Secrets.mask(name), hosts);
        }
    }

    @Override
    public synchronized void taskStarted(String name, List<String> hosts) {
        task = Secrets.mask(name);
        total = hosts.size();
        waiting.clear();
        waiting.addAll(hosts);
    }

    @Override
    public synchronized void hostFinished(String host) {
        waiting.remove(host);
    }

    @Override
    public synchronized void taskFinished(TaskReport report) {
        if (!closed) {
            erase();
            above.taskFinished(report);
        }
    }

    @Override
    public synchronized void waiting(String progress) {
        if (!closed) {
            Secrets.mask(progress).lines().forEach(line -> say(Line.of(Style.QUIET, line)));
        }
    }

    /** Prints on standard error, above the line. */
    public synchronized void say(Line line) {
        erase();
        terminal.print(line);
    }

    /** The name of the task that was started last. */
    public synchronized String task() {
        return task;
    }

    /** Takes the line away. Nothing more is drawn, or passed on. */
    @Override
    public synchronized void close() {
        closed = true;
        erase();
    }

    private void animate(IntSupplier measure) {
        try {
            int columns = 0;
            int frame = 0;
            do {
                Thread.sleep(FRAME.toMillis());
                columns = frame++ % FRAMES_PER_MEASURING == 0 ? measure.getAsInt() : columns;
            } while (draw(columns, Duration.ofNanos(System.nanoTime() - started)));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns whether there is any more to draw. */
    synchronized boolean draw(int columns, Duration elapsed) {
        if (closed) {
            return false;
        }
        String clock = "[" + Elapsed.clock(elapsed) + "] ";
        String state = (total == 0 ? "" : "  " + (total - waiting.size()) + "/" + total + " hosts")
                + (waiting.isEmpty() ? "" : ", waiting for " + plain(Hostlist.compress(waiting)));
        // The last column stays free, since writing there makes some terminals wrap.
        int room = columns - 1;
        String name = SafeText.cut(plain(task), Math.max(SHORTEST_NAME, room - SafeText.width(clock + state)));
        String line = SafeText.cut(clock + name + state, room);
        if (!line.equals(drawn)) {
            // Wrapping is off meanwhile, in case the window has shrunk since it was measured. The cursor goes back to
            // the start, so that an echoed ^C cannot spill onto the next line and leave this one behind.
            drawn = terminal.writePassing(ERASE + "\033[?7l" + line + "\033[?7h\r", true) ? line : "";
        }
        return true;
    }

    private void erase() {
        if (!drawn.isEmpty()) {
            terminal.writePassing(ERASE, false);
            drawn = "";
        }
    }

    private static String plain(String text) {
        return SafeText.escape(text).replace('\t', ' ');
    }
}
