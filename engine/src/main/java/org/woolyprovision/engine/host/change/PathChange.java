package org.woolyprovision.engine.host.change;

import java.util.Optional;
import org.woolyprovision.engine.host.view.Located;
import org.woolyprovision.engine.host.view.Overlay;
import org.woolyprovision.engine.host.view.PathNode;
import org.woolyprovision.engine.journal.PathState;
import org.woolyprovision.engine.journal.Step;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;

/** A change that has been checked against a view of the host: where it lands, and what it finds and leaves there. */
public final class PathChange {
    private final Change.OfPath change;
    private final Located before;
    private final PathNode after;
    private final Wanted wanted;
    private final Optional<String> oldChecksum;

    PathChange(Change.OfPath change, Located before, PathNode after, Wanted wanted, Optional<String> oldChecksum) {
        this.change = change;
        this.before = before;
        this.after = after;
        this.wanted = wanted;
        this.oldChecksum = oldChecksum;
    }

    public Change.OfPath change() {
        return change;
    }

    /** Absolute, with no link in its folders. */
    public HostPath path() {
        return before.path();
    }

    Located before() {
        return before;
    }

    PathNode after() {
        return after;
    }

    Wanted wanted() {
        return wanted;
    }

    /** Of a file that is replaced or removed, where it was read. */
    Optional<String> oldChecksum() {
        return oldChecksum;
    }

    /** Whether what is there stays, with other attributes. */
    boolean onlyAmends() {
        return change.onlyAmends();
    }

    /** Whether it leaves a file that is small enough to be compared line by line. */
    public boolean leavesComparableFile() {
        return !onlyAmends() && after.is(Kind.FILE) && after.state().size() <= Diffs.LARGEST_FILE;
    }

    /** Whether other paths change with it, as hard links do. */
    public boolean reachesOtherNames() {
        return hasOtherNames(before.state()) || hasOtherNames(after.state());
    }

    static boolean hasOtherNames(FileState state) {
        return state.kind() != Kind.DIRECTORY && state.inode().links() > 1;
    }

    /** Whether the count of links to its parent changes. */
    public boolean addsOrRemovesAFolder() {
        return before.node().is(Kind.DIRECTORY) != after.is(Kind.DIRECTORY);
    }

    public void layOver(Overlay overlay) {
        if (onlyAmends()) {
            overlay.amend(path(), after);
        } else if (change instanceof Change.Restore && after.is(Kind.DIRECTORY)) {
            overlay.obscure(path());
        } else {
            overlay.replace(path(), after);
        }
        if (change instanceof Change.MakeHardLink link) {
            overlay.amend(link.source(), after);
        }
    }

    public Step.OnPath step() {
        return new Step.OnPath(
                path(),
                PathState.of(before.state(), oldChecksum),
                PathState.of(after.state(), onlyAmends() ? Optional.empty() : after.checksum()),
                before.state().exists() && !onlyAmends());
    }
}
