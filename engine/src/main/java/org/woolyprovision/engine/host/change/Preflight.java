package org.woolyprovision.engine.host.change;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.host.shell.Identity;
import org.woolyprovision.engine.host.view.Located;
import org.woolyprovision.engine.host.view.MachineView;
import org.woolyprovision.engine.host.view.PathNode;
import org.woolyprovision.engine.host.view.Subtrees;
import org.woolyprovision.engine.plan.Account;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Access;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.Inode;

/** Checks a change against a view and works out its result, in the same way for a dry run and for a real one. */
public final class Preflight {
    private static final int SET_GROUP = 02000;
    private static final int USUAL_FOLDER_SIZE = 4096;

    private final MachineView host;
    private final Observations observations;
    private final Identity self;
    private final Instant now = Instant.now();

    public Preflight(MachineView host, Observations observations) {
        this.host = host;
        this.observations = observations;
        this.self = host.identity();
    }

    /** Empty if there is nothing to do. Throws {@link TaskFailure} where making the change would surely fail. */
    public Optional<PathChange> check(Change.OfPath change) {
        Located target = host.locate(change.path(), change.goesThroughLink());
        if (change instanceof Change.WriteFile write) {
            return Optional.of(write(
                    write,
                    target,
                    write.content().size(),
                    now,
                    state -> PathNode.of(state).holding(write.content())));
        }
        if (change instanceof Change.CopyFile copy) {
            return Optional.of(copy(copy, target));
        }
        if (change instanceof Change.MakeHardLink link) {
            return Optional.of(hardLink(link, target));
        }
        if (change instanceof Change.SetTimes times) {
            return Optional.of(setTimes(times, target));
        }
        if (change instanceof Change.MakeDirectory make) {
            return makeDirectory(make, target);
        }
        if (change instanceof Change.MakeLink link) {
            return Optional.of(link(link, target));
        }
        if (change instanceof Change.SetAttributes set) {
            return setAttributes(set, target);
        }
        if (change instanceof Change.Restore restore) {
            return Optional.of(restore(restore, target));
        }
        return remove((Change.Remove) change, target);
    }

    private PathChange write(
            Change.Write write, Located target, long size, Instant modified, Function<FileState, PathNode> filled) {
        Optional<String> oldChecksum = host.checksum(target);
        requireAsObserved(write, target, oldChecksum);
        FileState old = target.node().is(Kind.LINK) ? FileState.ABSENT : target.state();
        if (old.exists() && old.kind() != Kind.FILE) {
            throw Failures.cannot(
                    write, "it is " + Failures.noun(target.state()) + "; remove it, or name another path");
        }
        FileState folder = writableFolder(write, target.path());
        FileState start = old.exists() ? old : fresh(Kind.FILE, 0666, folder, target.path(), "");
        Wanted wanted = Wanted.of(write.attributes(), old, host);
        FileState after =
                wanted.appliedTo(start, size, modified).with(modified, Inode.planned(target.path(), 1, size, now));
        requireOwnable(write, after, folder.group());
        return new PathChange(write, target, filled.apply(after), wanted, oldChecksum);
    }

    private PathChange copy(Change.CopyFile copy, Located target) {
        Located source = host.locate(copy.source(), true);
        if (!source.node().is(Kind.FILE)) {
            throw Failures.cannot(copy, "its source " + source.path() + " is no longer a file; run again");
        }
        Change.CopyFile placed =
                new Change.CopyFile(copy.path(), source.path(), copy.attributes(), copy.validator(), copy.liberties());
        return write(
                placed, target, source.state().size(), source.state().modified(), state -> filledFrom(source, state));
    }

    private PathNode filledFrom(Located source, FileState state) {
        Optional<Content> content =
                state.size() > Diffs.LARGEST_FILE ? source.node().planned() : host.content(source);
        return new PathNode(state, host.checksum(source), content, Optional.empty());
    }

    private PathChange hardLink(Change.MakeHardLink link, Located target) {
        Optional<String> oldChecksum = observedChecksum(link, target);
        Located source = host.locate(link.source(), false);
        if (target.node().is(Kind.DIRECTORY)) {
            throw Failures.cannot(link, "a folder is there; remove it, or name another path");
        }
        if (!source.state().exists() || source.node().is(Kind.DIRECTORY)) {
            throw Failures.cannot(
                    link, Failures.noun(source.state()) + " is at " + source.path() + ", and a hard link needs a file");
        }
        writableFolder(link, target.path());
        FileState after = source.state()
                .with(source.state().modified(), source.state().inode().withAnotherLink());
        return new PathChange(
                new Change.MakeHardLink(link.path(), source.path()),
                target,
                filledFrom(source, after),
                Wanted.NOTHING,
                oldChecksum);
    }

    private PathChange setTimes(Change.SetTimes times, Located target) {
        FileState before = existing(times, target);
        FileState after = before.with(
                times.modified().appliedTo(before.modified(), now),
                before.inode()
                        .accessedAt(times.accessed().appliedTo(before.inode().accessed(), now)));
        return new PathChange(times, target, target.node().withState(after), Wanted.NOTHING, Optional.empty());
    }

    private PathChange restore(Change.Restore restore, Located target) {
        Optional<String> oldChecksum = host.checksum(target);
        requireAsObserved(restore, target, oldChecksum);
        Located copy = host.locate(restore.copy(), false);
        if (target.node().is(Kind.DIRECTORY)
                || (copy.node().is(Kind.DIRECTORY) && target.state().exists())) {
            throw Failures.cannot(restore, Failures.noun(target.state()) + " is there; move it aside");
        }
        writableFolder(restore, target.path());
        FileState start = (restore.overFile().isPresent() ? target : copy).state();
        Wanted wanted = Wanted.of(restore.overFile().orElse(Attributes.KEEP), start, host);
        long size = copy.state().size();
        Instant modified = copy.state().modified();
        FileState after =
                wanted.appliedTo(start, size, modified).with(modified, Inode.planned(target.path(), 1, size, now));
        return new PathChange(restore, target, filledFrom(copy, after), wanted, oldChecksum);
    }

    private Optional<PathChange> makeDirectory(Change.MakeDirectory make, Located target) {
        if (target.node().is(Kind.DIRECTORY)) {
            return setAttributes(new Change.SetAttributes(make.path(), make.attributes()), target);
        }
        if (target.state().exists()) {
            throw Failures.cannot(make, Failures.noun(target.state()) + " is there; remove it, or name another path");
        }
        FileState folder = writableFolder(make, target.path());
        Wanted wanted = Wanted.of(make.attributes(), FileState.ABSENT, host);
        FileState after =
                wanted.appliedTo(fresh(Kind.DIRECTORY, 0777, folder, target.path(), ""), USUAL_FOLDER_SIZE, now);
        requireOwnable(make, after, folder.group());
        return Optional.of(new PathChange(make, target, PathNode.of(after), wanted, Optional.empty()));
    }

    private PathChange link(Change.MakeLink link, Located target) {
        Optional<String> oldChecksum = observedChecksum(link, target);
        if (target.node().is(Kind.DIRECTORY)) {
            throw Failures.cannot(link, "a folder is there; remove it, or name another path");
        }
        if (link.target().isEmpty() || link.target().indexOf('\0') >= 0) {
            throw Failures.cannot(link, "its target is empty or holds a NUL character");
        }
        FileState after = fresh(Kind.LINK, 0777, writableFolder(link, target.path()), target.path(), link.target());
        return new PathChange(link, target, PathNode.of(after), Wanted.NOTHING, oldChecksum);
    }

    private FileState existing(Change.OfPath change, Located target) {
        if (target.state().exists()) {
            return target.state();
        }
        if (host.overlay().isProvisional()) {
            throw new UnknownValueException(change.path() + " may be made by a command that a dry run does not run");
        }
        throw Failures.cannot(change, "nothing is there; create it in an earlier task");
    }

    private Optional<PathChange> setAttributes(Change.SetAttributes set, Located target) {
        FileState before = existing(set, target);
        Wanted wanted = Wanted.of(set.attributes(), before, host);
        FileState after = wanted.appliedTo(before, before.size(), before.modified());
        if (after.equals(before)) {
            return Optional.empty();
        }
        requireOwnable(set, before, before.group());
        requireOwnable(set, after, before.group());
        return Optional.of(new PathChange(set, target, target.node().withState(after), wanted, Optional.empty()));
    }

    private Optional<PathChange> remove(Change.OfPath remove, Located target) {
        if (!target.state().exists()) {
            return Optional.empty();
        }
        Optional<String> oldChecksum = observedChecksum(remove, target);
        if (target.path().parent().isEmpty()) {
            throw Failures.cannot(remove, "it is the root folder; check the variables in the path");
        }
        if (target.node().is(Kind.DIRECTORY)) {
            for (HostPath mount : host.read(new Mounts())) {
                if (Subtrees.contains(target.path(), mount) && !host.overlay().isProvisional()) {
                    throw Failures.cannot(remove, "a file system is mounted at " + mount + "; unmount it first");
                }
            }
        }
        writableFolder(remove, target.path());
        return Optional.of(new PathChange(remove, target, PathNode.ABSENT, Wanted.NOTHING, oldChecksum));
    }

    /** The content of a file that is not rewritten matters only if the module looked at it. */
    private Optional<String> observedChecksum(Change.OfPath change, Located target) {
        Optional<String> checksum = observations.checksum(target.path()).flatMap(seen -> host.checksum(target));
        requireAsObserved(change, target, checksum);
        return checksum;
    }

    private void requireAsObserved(Change.OfPath change, Located target, Optional<String> checksum) {
        Kind kind = target.state().kind();
        boolean sameKind = observations.kind(target.path()).orElse(kind) == kind;
        Optional<String> seen = observations.checksum(target.path());
        if (!sameKind || (seen.isPresent() && !seen.equals(checksum))) {
            throw Failures.changedMeanwhile(change);
        }
    }

    private FileState writableFolder(Change.OfPath change, HostPath path) {
        HostPath parent = path.parent().orElse(path);
        FileState folder = host.stat(parent);
        if (host.overlay().isProvisional()) {
            return folder.exists() ? folder : assumeFolder(change, parent);
        }
        if (!folder.exists()) {
            throw Failures.cannot(change, "the folder " + parent + " does not exist; create it in an earlier task");
        }
        if (folder.kind() != Kind.DIRECTORY) {
            throw Failures.cannot(change, parent + " is not a folder; name another path");
        }
        if (!folder.access().containsAll(Set.of(Access.WRITE, Access.EXECUTE))) {
            throw Failures.cannot(
                    change,
                    self.isRoot()
                            ? "the folder " + parent + " is read-only even for root; check how it is mounted"
                            : self.user().name() + " may not write in the folder " + parent + "; set become: true");
        }
        return folder;
    }

    /** The plan can only be right if the command of unknown effect makes this folder. */
    private FileState assumeFolder(Change.OfPath change, HostPath path) {
        FileState folder = fresh(Kind.DIRECTORY, 0777, writableFolder(change, path), path, "");
        host.overlay().replace(path, PathNode.of(folder));
        return folder;
    }

    private void requireOwnable(Change.OfPath change, FileState state, Account inheritedGroup) {
        boolean ownGroup =
                self.groups().contains(state.group().id()) || state.group().equals(inheritedGroup);
        if (!self.isRoot() && (state.owner().id() != self.user().id() || !ownGroup)) {
            throw Failures.cannot(
                    change,
                    "only root can do that for a path of " + state.owner().name() + ":"
                            + state.group().name() + "; set become: true");
        }
    }

    /** What the host would make by default. */
    private FileState fresh(Kind kind, int permitted, FileState folder, HostPath path, String linkTarget) {
        int setGroup = folder.mode().bits() & SET_GROUP;
        int mode = kind == Kind.LINK ? permitted : permitted & ~self.umask();
        return new FileState(
                kind,
                new FileMode(kind == Kind.DIRECTORY ? mode | setGroup : mode),
                self.user(),
                setGroup == 0 ? self.group() : folder.group(),
                linkTarget.getBytes(UTF_8).length,
                now,
                linkTarget,
                Set.of(),
                kind == Kind.DIRECTORY
                        ? Inode.planned(path, 2, USUAL_FOLDER_SIZE, now)
                        : Inode.planned(path, 1, 0, now));
    }
}
