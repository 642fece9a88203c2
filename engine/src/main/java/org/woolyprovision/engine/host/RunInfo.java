package org.woolyprovision.engine.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.woolyprovision.engine.journal.RunHeader;

/**
 * What the hosts' journals and locks say of a run.
 *
 * @param id unique, and fit to be a folder's name
 * @param hosts all hosts of the run, by their inventory names
 */
public record RunInfo(String id, Instant started, String playbook, List<String> hosts) {

    public RunInfo {
        if (!id.matches("[^./][^/]*")) {
            throw new IllegalArgumentException("a run's id names a folder: " + id);
        }
        hosts = List.copyOf(hosts);
    }

    RunHeader header() {
        return new RunHeader(id, started, user(), controlMachine(), playbook, hosts);
    }

    private static String user() {
        String user = System.getProperty("user.name", "unknown");
        String behindSudo = System.getenv("SUDO_USER");
        return behindSudo == null || behindSudo.equals(user) ? user : behindSudo + " as " + user;
    }

    /** Not through {@code InetAddress}, which waits for a name server. */
    private static String controlMachine() {
        try {
            return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
        } catch (IOException e) {
            return Objects.requireNonNullElse(System.getenv("HOSTNAME"), "unknown");
        }
    }
}
