package org.woolyprovision.engine.rollback;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.host.change.Diffs;
import org.woolyprovision.engine.host.change.Failures;
import org.woolyprovision.engine.host.change.PathRequests;
import org.woolyprovision.engine.journal.PathState;
import org.woolyprovision.engine.journal.RecordedStep;
import org.woolyprovision.engine.journal.Step;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

/** Works out how to take back what a run did to one path, given what is there now. */
final class PathUndo {
    private final List<RecordedStep> steps;
    private final HostView host;
    private final boolean force;
    private final HostPath path;
    private final PathState before;
    private final PathState after;
    private final FileState now;

    private PathUndo(List<RecordedStep> steps, HostView host, boolean force) {
        this.steps = steps;
        this.host = host;
        this.force = force;
        this.path = changeOf(steps.get(0)).path();
        this.before = changeOf(steps.get(0)).before();
        this.after = changeOf(steps.get(steps.size() - 1)).after();
        this.now = host.stat(path);
    }

    /** @throws TaskFailure if the path has changed since in a way that stands against it */
    static Outcome plan(List<RecordedStep> steps, HostView host, boolean force) {
        HostPath path = changeOf(steps.get(0)).path();
        HostPath folder = path.parent().orElse(path);
        if (!host.resolve(folder).equals(folder)) {
            throw new TaskFailure(folder + " now leads to " + host.resolve(folder)
                    + ", through a link that the run did not see. Put the folder back, and roll back again.");
        }
        PathUndo undo = new PathUndo(steps, host, force);
        if (undo.before.kind() == Kind.ABSENT) {
            return undo.takeAway();
        }
        return changeOf(steps.get(0)).saved() ? undo.bringBack() : undo.resetAttributes();
    }

    static Step.OnPath changeOf(RecordedStep step) {
        return (Step.OnPath) step.entry().step();
    }

    private Outcome takeAway() {
        if (!now.exists()) {
            return Outcome.of(Result.OK);
        }
        if (now.kind() == Kind.DIRECTORY) {
            boolean holdsMore = host.list(path).stream().anyMatch(name -> !PathRequests.isStagingName(name));
            return holdsMore || after.kind() != Kind.DIRECTORY
                    ? Outcome.of(Result.OK.warning(
                            List.of("the folder " + path + " stays, since the run did not make all that is there")))
                    : Outcome.of(new Change.Remove(path));
        }
        if (!isAsLeft()) {
            requireForce("the run created " + path + ", and it has been changed since", "remove it");
        }
        return Outcome.of(new Change.Remove(path));
    }

    private Outcome resetAttributes() {
        if (now.kind() != before.kind()) {
            return Outcome.of(Result.OK.warning(List.of(path + " is no longer " + Failures.noun(before.kind())
                    + ", so it has no attributes to take back")));
        }
        Attributes wanted = mergedAttributes();
        return wanted.missingFrom(now).isEmpty()
                ? Outcome.of(Result.OK)
                : Outcome.of(new Change.SetAttributes(path, wanted));
    }

    private Outcome bringBack() {
        HostPath copy = steps.get(0).oldCopy();
        requireWhole(copy);
        if (isSameAs(copy)) {
            return resetAttributes();
        }
        if (isAsLeft()) {
            // A write changes no ACL or extended attribute, so those that are there now are someone else's to keep.
            boolean overFile = now.kind() == Kind.FILE && before.kind() == Kind.FILE;
            return Outcome.of(
                    new Change.Restore(path, copy, overFile ? Optional.of(mergedAttributes()) : Optional.empty()));
        }
        Optional<Content> merged = merged(copy);
        if (merged.isPresent()) {
            boolean isBack = host.checksum(path).equals(Optional.of(merged.get().sha256()));
            return (isBack
                            ? resetAttributes()
                            : Outcome.of(new Change.WriteFile(path, merged.get(), mergedAttributes())))
                    .reporting(Result.OK.saying(path + " has been edited since; that edit stays"));
        }
        requireForce(whatHappened(), "put the old one back over it");
        Change restore = new Change.Restore(path, copy, Optional.empty());
        boolean inTheWay = now.kind() == Kind.DIRECTORY || (now.exists() && before.kind() == Kind.DIRECTORY);
        return inTheWay ? Outcome.of(new Change.Remove(path), restore) : Outcome.of(restore);
    }

    private String whatHappened() {
        if (now.kind() == Kind.FILE && after.kind() == Kind.FILE) {
            return path + " has been edited since, and the run's change cannot be taken out alone";
        }
        return now.exists()
                ? path + " is now " + Failures.noun(now.kind()) + " that the run did not leave there"
                : path + " has been removed since";
    }

    private void requireWhole(HostPath copy) {
        FileState state = host.stat(copy);
        if (!before.sameBody(state, () -> host.checksum(copy))) {
            throw new TaskFailure("the journal is damaged: " + copy + ", its copy of " + path + ", is "
                    + (state.exists() ? "not what was saved" : "missing")
                    + ". Put it back from a backup, or restore the file by hand and move the files "
                    + steps.get(0).stem().name() + ".* aside. The journal is left as it is.");
        }
    }

    private boolean isSameAs(HostPath copy) {
        return now.kind() != Kind.DIRECTORY
                && before.sameBody(now, () -> host.checksum(path))
                && (now.kind() != Kind.FILE || host.checksum(path).equals(host.checksum(copy)));
    }

    /** Any of the states counts, since a run that was cut off may have stopped at any. */
    private boolean isAsLeft() {
        return steps.stream().anyMatch(step -> changeOf(step).after().sameBody(now, () -> host.checksum(path)));
    }

    private Optional<Content> merged(HostPath copy) {
        HostPath written = steps.get(steps.size() - 1).newCopy();
        boolean comparable = Stream.of(copy, written, path)
                .map(host::stat)
                .allMatch(file -> file.kind() == Kind.FILE && file.size() <= Diffs.LARGEST_FILE);
        if (!comparable || !host.checksum(written).equals(after.checksum())) {
            return Optional.empty();
        }
        return Merge.without(
                host.content(copy).orElseThrow(),
                host.content(written).orElseThrow(),
                host.content(path).orElseThrow());
    }

    private Attributes mergedAttributes() {
        return new Attributes(
                Optional.of(merge("mode", before.mode(), after.mode(), now.mode())),
                Optional.of(merge(
                                "owner",
                                before.owner(),
                                after.owner(),
                                now.owner().id())
                        .toString()),
                Optional.of(merge(
                                "group",
                                before.group(),
                                after.group(),
                                now.group().id())
                        .toString()));
    }

    private <T> T merge(String what, T old, T ours, T current) {
        if (old.equals(ours) || after.kind() != before.kind()) {
            return current;
        }
        if (!current.equals(ours) && !current.equals(old)) {
            requireForce(
                    "the run changed the " + what + " of " + path + " from " + old + " to " + ours + ", and it is "
                            + current + " now",
                    "set the old one");
        }
        return old;
    }

    private void requireForce(String why, String effect) {
        if (!force) {
            throw new TaskFailure(why + ".\nSettle it by hand, or roll back with --force to " + effect
                    + "; the journal keeps what is there now.");
        }
    }
}
