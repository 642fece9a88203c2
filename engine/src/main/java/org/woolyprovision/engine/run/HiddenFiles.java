package org.woolyprovision.engine.run;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.woolyprovision.engine.host.Visibility;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.secret.Secrets;

/**
 * The files that some task manages under {@code no_log} or {@code diff: false}, their copies, and what came out of
 * an encrypted archive. Another task's diff would show their lines. The rehearsal finds most of them before the first task runs.
 */
final class HiddenFiles {
    private record Place(String host, HostPath path) {}

    private final Set<Place> places = ConcurrentHashMap.newKeySet();
    /** Each with all that is below it. */
    private final Set<Place> trees = ConcurrentHashMap.newKeySet();

    void add(String host, List<HostPath> paths) {
        paths.forEach(path -> places.add(new Place(host, path)));
    }

    void addAll(HiddenFiles other) {
        places.addAll(other.places);
        trees.addAll(other.trees);
    }

    /** How much of these changes may be shown. What they write unseen stays so for later tasks. */
    Visibility limit(Visibility asked, String host, List<Change> changes) {
        boolean sealed = changes.stream().anyMatch(HiddenFiles::sendsAnEncryptedFile);
        boolean touchesOne = false;
        for (Change change : changes) {
            boolean copiesOne = change instanceof Change.CopyFile copy && covers(host, copy.source());
            touchesOne |= copiesOne || (change instanceof Change.OfPath ofPath && covers(host, ofPath.path()));
            if (sealed || copiesOne || asked != Visibility.FULL) {
                filledBy(change).forEach(path -> trees.add(new Place(host, path)));
            }
        }
        return asked == Visibility.FULL && (sealed || touchesOne) ? Visibility.NO_DIFF : asked;
    }

    /** Nobody knows the lines of an encrypted archive's members, so they cannot be masked. */
    private static boolean sendsAnEncryptedFile(Change change) {
        return change instanceof Change.RunCommand run
                && run.command()
                        .input()
                        .map(Content::sha256)
                        .filter(Secrets::isFile)
                        .isPresent();
    }

    private static List<HostPath> filledBy(Change change) {
        if (change instanceof Change.RunCommand run) {
            return List.copyOf(run.touches());
        }
        return change instanceof Change.Write || change instanceof Change.Restore
                ? List.of(((Change.OfPath) change).path())
                : List.of();
    }

    private boolean covers(String host, HostPath path) {
        return places.contains(new Place(host, path))
                || Stream.iterate(Optional.of(path), Optional::isPresent, own -> own.flatMap(HostPath::parent))
                        .anyMatch(own -> trees.contains(new Place(host, own.orElseThrow())));
    }
}
