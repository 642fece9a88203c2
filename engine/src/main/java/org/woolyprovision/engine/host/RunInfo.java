package org.woolyprovision.engine.host;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.woolyprovision.engine.journal.Detours;
import org.woolyprovision.engine.journal.RunHeader;
import org.woolyprovision.engine.local.LocalUser;

/**
 * What the hosts' journals and locks say of a run.
 *
 * @param id unique, and fit to be a folder's name
 * @param hosts all hosts of the run, by their inventory names
 */
public record RunInfo(
        String id, Instant started, String playbook, List<String> hosts, Detours detours, Optional<String> takesBack) {
    private static final DateTimeFormatter ID_TIME =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss").withZone(ZoneOffset.UTC);

    public RunInfo {
        if (!id.matches("[^./][^/]*")) {
            throw new IllegalArgumentException("a run's id names a folder: " + id);
        }
        hosts = List.copyOf(hosts);
    }

    public RunInfo(String id, Instant started, String playbook, List<String> hosts) {
        this(id, started, playbook, hosts, Detours.NONE, Optional.empty());
    }

    /** Ids sort by time, to the millisecond. */
    public static String newId(Instant started) {
        return ID_TIME.format(started)
                + String.format(Locale.ROOT, "-%03x", started.toEpochMilli() % 1000)
                + UUID.randomUUID().toString().substring(0, 3);
    }

    RunHeader header() {
        return new RunHeader(id, started, user(), LocalUser.hostName(), playbook, hosts, detours, takesBack);
    }

    private static String user() {
        String user = System.getProperty("user.name", "unknown");
        String behindSudo = System.getenv("SUDO_USER");
        return behindSudo == null || behindSudo.equals(user) ? user : behindSudo + " as " + user;
    }
}
