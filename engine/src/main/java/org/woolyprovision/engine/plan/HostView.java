package org.woolyprovision.engine.plan;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A host, read-only. In a dry run it already shows the changes that earlier tasks planned. A path that cannot be read
 * is a {@link TaskFailure}, never "absent".
 */
public interface HostView {

    /** The host's name in the inventory. */
    String name();

    /** The task's {@code environment}. Commands get it anyway; a fact that depends on it must take it from here. */
    default Map<String, String> environment() {
        return Map.of();
    }

    /** What is at {@code path} itself: a link is reported as a link. */
    FileState stat(HostPath path);

    /** The absolute path that {@code path} leads to after every link, whether or not anything is there. */
    HostPath resolve(HostPath path);

    /** What {@code path} leads to after every link. */
    default FileState follow(HostPath path) {
        return stat(resolve(path));
    }

    /** The SHA-256 of the regular file that {@code path} leads to; empty if there is none. */
    Optional<String> checksum(HostPath path);

    /** The bytes of the regular file that {@code path} leads to; empty if there is none. */
    Optional<Content> content(HostPath path);

    /** The sorted names in a folder; none if it is absent. */
    List<String> list(HostPath directory);

    /** What is at each of the names in a folder, sorted. It costs no round trip for each, as {@link #stat} may. */
    default Map<String, FileState> entries(HostPath directory) {
        Map<String, FileState> entries = new TreeMap<>();
        list(directory).forEach(name -> entries.put(name, stat(directory.resolve(name))));
        return entries;
    }

    /** This host as it would be after {@code changes}; empty if that cannot be told, or they cannot be made. */
    default Optional<HostView> after(List<Change> changes) {
        return Optional.empty();
    }

    <T> T read(Fact<T> fact);

    /**
     * As {@link #read}, but a live fact may have an answer of the last minute, if the run has since changed nothing and
     * run no command on any host. Not for what protects a job.
     */
    default <T> T readRecent(Fact<T> fact) {
        return read(fact);
    }

    /** Has the next question to the host bring these too. A live fact among them serves only {@link #readRecent}. */
    default void lookAhead(Lookahead reads) {}
}
