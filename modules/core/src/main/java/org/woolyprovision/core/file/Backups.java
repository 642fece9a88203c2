package org.woolyprovision.core.file;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;

/** The {@code backup} argument. */
public final class Backups {
    public static final String DOC = "Whether to keep the old file beside the new, with the time in its name.";
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd@HH:mm:ss~", Locale.ROOT);

    /** Stands where Ansible has a process id, and like that keeps apart two backups of one second. */
    private static final AtomicLong NUMBER =
            new AtomicLong(ProcessHandle.current().pid());

    private Backups() {}

    /** Empty if {@code path} leads to no file. */
    public static Optional<Change.BackUp> of(HostPath path, HostView host) {
        String suffix = "." + NUMBER.getAndIncrement() + "." + TIME.format(LocalDateTime.now(ZoneId.systemDefault()));
        return Optional.of(Places.behind(path, host))
                .filter(file -> host.stat(file).kind() == Kind.FILE)
                .map(file -> new Change.BackUp(file, new HostPath(path + suffix)));
    }
}
