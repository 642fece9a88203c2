package org.woolyprovision.engine.host.change;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.host.view.Located;
import org.woolyprovision.engine.host.view.MachineView;
import org.woolyprovision.engine.host.view.PathNode;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.engine.report.ChangeReport.Action;
import org.woolyprovision.engine.secret.Secrets;

/** Describes changes. It says only what a dry run and a real one both know, so their reports are equal. */
public final class Reports {
    private static final Content EMPTY = Content.of("");

    private final MachineView host;
    private final Diffs diffs;

    public Reports(MachineView host, Diffs diffs) {
        this.host = host;
        this.diffs = diffs;
    }

    /** To be called before the change is made, while the old content can be read. */
    public ChangeReport of(PathChange planned, boolean withDiff) {
        Change.OfPath change = planned.change();
        FileState before = planned.before().state();
        List<String> details = new ArrayList<>();
        String hunks = "";
        if (change instanceof Change.Remove) {
            details.add(before.kind() == FileState.Kind.DIRECTORY ? folder(planned.path()) : Failures.noun(before));
        } else if (change instanceof Change.Restore && planned.after().is(FileState.Kind.DIRECTORY)) {
            details.add("with all it held");
        } else if (change instanceof Change.SetTimes times) {
            if (times.accessed().moves()) {
                details.add("accessed " + times.accessed());
            }
            if (times.modified().moves()) {
                details.add("modified " + times.modified());
            }
        } else if (change instanceof Change.MakeHardLink link) {
            details.add("as another name of " + link.source());
            if (before.exists()) {
                details.add("in place of " + Failures.noun(before));
            }
        } else if (change instanceof Change.Write && before.kind() == FileState.Kind.LINK) {
            details.add("in place of a link to " + before.linkTarget());
            details.addAll(wanted(planned.wanted()));
        } else if (!planned.onlyAmends() && planned.after().is(FileState.Kind.LINK)) {
            details.add("to " + planned.after().state().linkTarget());
            if (before.kind() == FileState.Kind.LINK) {
                details.add("was to " + before.linkTarget());
            } else if (before.exists()) {
                details.add("in place of " + Failures.noun(before));
            }
        } else {
            details.addAll(attributes(planned));
        }
        if (!planned.onlyAmends()
                && planned.after().is(FileState.Kind.FILE)
                && !(change instanceof Change.MakeHardLink)) {
            if (change.goesThroughLink() && host.stat(change.path()).kind() == FileState.Kind.LINK) {
                details.add("through a link, to " + planned.path());
            }
            if (PathChange.hasOtherNames(before)) {
                details.add("its other hard links keep the old content");
            }
            if (withDiff) {
                Diffs.Diff diff = diff(planned.before(), planned.after());
                diff.note().ifPresent(details::add);
                hunks = diff.hunks();
            }
        }
        Action action = change instanceof Change.Restore
                ? action(before.kind(), planned.after().state().kind())
                : action(change, before.exists());
        return new ChangeReport(
                action,
                change.path().text(),
                List.copyOf(details),
                hunks,
                host.overlay().isProvisional());
    }

    /** Whether the old or the new content, where a diff could show it, holds something that was decrypted. */
    public boolean involvesSecret(PathChange planned) {
        if (!Secrets.exist() || planned.onlyAmends()) {
            return false;
        }
        FileState old = planned.before().state();
        Optional<Content> before = old.kind() == FileState.Kind.FILE && old.size() <= Diffs.LARGEST_FILE
                ? host.content(planned.before())
                : Optional.empty();
        return Stream.concat(before.stream(), planned.after().planned().stream())
                .filter(content -> content.size() <= Diffs.LARGEST_FILE)
                .anyMatch(content -> Secrets.isFile(content.sha256()) || Secrets.areIn(content.text()));
    }

    private String folder(HostPath path) {
        try {
            return host.list(path).isEmpty() ? "an empty folder" : "a folder, with all it holds";
        } catch (TaskFailure | UnknownValueException e) {
            return "a folder, with all it holds";
        }
    }

    public ChangeReport of(Change.RunCommand command) {
        Action action = command.effect() == Change.Effect.NONE ? Action.CHECK : Action.RUN;
        return new ChangeReport(
                action, command.description(), List.of(), "", host.overlay().isProvisional());
    }

    /** For a path that a command which was not run would have changed first. */
    public static ChangeReport ofUnknown(Change.OfPath change, boolean mayExist) {
        return new ChangeReport(action(change, mayExist), change.path().text(), List.of("decided at apply"), "", true);
    }

    /** What it is called to put one kind of thing in the place of another. */
    public static Action action(FileState.Kind before, FileState.Kind after) {
        return switch (after) {
            case ABSENT -> Action.REMOVE;
            case DIRECTORY -> Action.MAKE_DIRECTORY;
            case LINK -> Action.LINK;
            case FILE, OTHER -> before == FileState.Kind.ABSENT ? Action.CREATE : Action.UPDATE;
        };
    }

    private static Action action(Change.OfPath change, boolean exists) {
        if (change instanceof Change.Write || change instanceof Change.Restore) {
            return exists ? Action.UPDATE : Action.CREATE;
        }
        if (change instanceof Change.MakeDirectory) {
            return Action.MAKE_DIRECTORY;
        }
        if (change instanceof Change.MakeLink || change instanceof Change.MakeHardLink) {
            return Action.LINK;
        }
        return change instanceof Change.Remove ? Action.REMOVE : Action.SET_ATTRIBUTES;
    }

    private static List<String> attributes(PathChange planned) {
        FileState before = planned.before().state();
        FileState after = planned.after().state();
        if (!before.exists()) {
            return wanted(planned.wanted());
        }
        return Stream.of(
                        transition(
                                "mode", before.mode().toString(), after.mode().toString()),
                        transition("owner", before.owner().name(), after.owner().name()),
                        transition("group", before.group().name(), after.group().name()))
                .flatMap(Optional::stream)
                .toList();
    }

    private static List<String> wanted(Wanted wanted) {
        return Stream.of(
                        wanted.mode().map(mode -> "mode " + mode),
                        wanted.owner().map(owner -> "owner " + owner.name()),
                        wanted.group().map(group -> "group " + group.name()))
                .flatMap(Optional::stream)
                .toList();
    }

    public static Optional<String> transition(String what, String from, String to) {
        return from.equals(to) ? Optional.empty() : Optional.of(what + " " + from + " -> " + to);
    }

    private Diffs.Diff diff(Located file, PathNode after) {
        long size = after.state().size();
        if (Math.max(file.state().size(), size) > Diffs.LARGEST_FILE) {
            return Diffs.Diff.omitted("too large to show", file.state().size(), size);
        }
        return diffs.between(host.content(file).orElse(EMPTY), after.planned().orElseThrow());
    }
}
