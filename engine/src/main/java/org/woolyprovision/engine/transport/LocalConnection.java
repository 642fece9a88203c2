package org.woolyprovision.engine.transport;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** The control machine itself, reached without a login. */
public final class LocalConnection implements Connection {
    private static final Duration START_LIMIT = Duration.ofSeconds(30);

    private final Path folder;
    private final List<ShellChannel> shells = new CopyOnWriteArrayList<>();

    /** Its shells start in {@code folder}. */
    public LocalConnection(Path folder) {
        this.folder = folder;
    }

    @Override
    public ShellChannel openShell(Optional<Become> become) {
        ShellChannel shell = ShellHandshake.open(errors -> LocalShell.start(folder, errors), become, START_LIMIT);
        shells.add(shell);
        return shell;
    }

    @Override
    public void close() {
        shells.forEach(ShellChannel::close);
    }
}
