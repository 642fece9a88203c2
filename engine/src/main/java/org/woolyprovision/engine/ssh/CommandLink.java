package org.woolyprovision.engine.ssh;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import net.schmizz.sshj.common.IOUtils;
import org.woolyprovision.engine.transport.Background;
import org.woolyprovision.engine.transport.ErrorTail;
import org.woolyprovision.engine.transport.LocalProgram;
import org.woolyprovision.engine.transport.Processes;
import org.woolyprovision.engine.transport.UnreachableException;

/**
 * A running ProxyCommand. Its output comes through a {@code cat}: Java cannot wake a thread that reads a pipe, but can
 * end that {@code cat}, whatever the command has left running.
 */
final class CommandLink implements Link {
    private static final Set<CommandLink> RUNNING = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> RUNNING.parallelStream().forEach(CommandLink::close)));
    }

    private final String origin;
    private final Process command;
    private final Process outlet;
    private final ErrorTail errors = new ErrorTail();
    private boolean closed;

    private CommandLink(String origin, List<Process> pipeline) {
        this.origin = origin;
        this.command = pipeline.get(0);
        this.outlet = pipeline.get(1);
    }

    static Link start(Route.Command route, Map<String, String> environment) {
        ProcessBuilder shell = Processes.deafToCtrlC(LocalProgram.shell(environment), "-c", "exec " + route.text());
        shell.environment().putAll(environment);

        try {
            CommandLink link =
                    new CommandLink(route.origin(), ProcessBuilder.startPipeline(List.of(shell, Processes.cat())));
            RUNNING.add(link);
            Background.run(() -> link.errors.drain(link.command.getErrorStream()));
            return link;
        } catch (IOException e) {
            throw new UnreachableException(
                    "cannot start the " + route.origin() + ": " + e.getMessage() + ". It needs /bin/sh and cat.", e);
        }
    }

    @Override
    public InputStream input() {
        return outlet.getInputStream();
    }

    @Override
    public OutputStream output() {
        return command.getOutputStream();
    }

    @Override
    public String remarks() {
        errors.awaitEnd(Duration.ofSeconds(1));
        return ", by way of the " + origin + errors.quoted();
    }

    /** Returns when the command has ended, whichever thread began to end it. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            LocalProgram.end(command);
            outlet.toHandle().destroy();
            Background.run(() -> IOUtils.closeQuietly(command.getOutputStream()));
            RUNNING.remove(this);
        }
    }
}
