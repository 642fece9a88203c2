package org.woolyprovision.engine.host.change;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.host.view.Located;
import org.woolyprovision.engine.host.view.MachineView;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.engine.report.ChangeReport.Action;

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
            details.add(
                    before.kind() == FileState.Kind.DIRECTORY ? "a folder, with all it holds" : Failures.noun(before));
        } else if (change instanceof Change.MakeLink link) {
            details.add("to " + link.target());
            if (before.kind() == FileState.Kind.LINK) {
                details.add("was to " + before.linkTarget());
            } else if (before.exists()) {
                details.add("in place of " + Failures.noun(before));
            }
        } else {
            details.addAll(attributes(planned));
        }
        if (change instanceof Change.WriteFile write) {
            if (host.stat(write.path()).kind() == FileState.Kind.LINK) {
                details.add("through a link, to " + planned.path());
            }
            if (planned.reachesOtherNames()) {
                details.add("its other hard links keep the old content");
            }
            if (withDiff) {
                Diffs.Diff diff = diff(planned.before(), write.content());
                diff.note().ifPresent(details::add);
                hunks = diff.hunks();
            }
        }
        Action action = action(change, before.exists());
        return new ChangeReport(
                action,
                change.path().text(),
                List.copyOf(details),
                hunks,
                host.overlay().isProvisional());
    }

    public ChangeReport of(Change.RunCommand command) {
        Action action = command.effect() == Change.Effect.NONE ? Action.CHECK : Action.RUN;
        return new ChangeReport(
                action, command.description(), List.of(), "", host.overlay().isProvisional());
    }

    /** For a path that a command which was not run would have changed first. */
    public static ChangeReport ofUnknown(Change.OfPath change) {
        return new ChangeReport(action(change, true), change.path().text(), List.of("decided at apply"), "", true);
    }

    private static Action action(Change.OfPath change, boolean exists) {
        if (change instanceof Change.WriteFile) {
            return exists ? Action.UPDATE : Action.CREATE;
        }
        if (change instanceof Change.MakeDirectory) {
            return Action.MAKE_DIRECTORY;
        }
        if (change instanceof Change.MakeLink) {
            return Action.LINK;
        }
        return change instanceof Change.Remove ? Action.REMOVE : Action.SET_ATTRIBUTES;
    }

    private static List<String> attributes(PathChange planned) {
        FileState before = planned.before().state();
        FileState after = planned.after().state();
        if (!before.exists()) {
            Wanted wanted = planned.wanted();
            return Stream.of(
                            wanted.mode().map(mode -> "mode " + mode),
                            wanted.owner().map(owner -> "owner " + owner.name()),
                            wanted.group().map(group -> "group " + group.name()))
                    .flatMap(Optional::stream)
                    .toList();
        }
        return Stream.of(
                        transition(
                                "mode", before.mode().toString(), after.mode().toString()),
                        transition("owner", before.owner().name(), after.owner().name()),
                        transition("group", before.group().name(), after.group().name()))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<String> transition(String what, String from, String to) {
        return from.equals(to) ? Optional.empty() : Optional.of(what + " " + from + " -> " + to);
    }

    private Diffs.Diff diff(Located file, Content content) {
        if (Math.max(file.state().size(), content.size()) > Diffs.LARGEST_FILE) {
            return Diffs.Diff.omitted("too large to show", file.state().size(), content.size());
        }
        return diffs.between(host.content(file).orElse(EMPTY), content);
    }
}
