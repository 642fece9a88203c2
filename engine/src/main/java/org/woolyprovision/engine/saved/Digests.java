package org.woolyprovision.engine.saved;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.host.Visibility;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.run.Proposal;
import org.woolyprovision.engine.saved.Findings.Planned;

/** Digests of changes, which are the same in a dry run and in the real run that makes them. */
final class Digests {
    private static final String HIDDEN = "no_log:";

    private Digests() {}

    /** Waits and probes change nothing, so they are left out. */
    static List<Planned> of(int step, Proposal proposal) {
        return proposal.outcome().changes().stream()
                .filter(change -> !(change instanceof Change.RunCommand run && run.effect() == Change.Effect.NONE))
                .map(change -> new Planned(
                        step,
                        proposal.host(),
                        proposal.target(),
                        change instanceof Change.OfPath onPath ? name(onPath.path(), proposal.visibility()) : "",
                        of(parts(change, proposal.view()))))
                .toList();
    }

    static String of(List<String> parts) {
        return Content.of(Json.write(parts)).sha256();
    }

    static String name(HostPath path, Visibility visibility) {
        return visibility == Visibility.NOTHING ? HIDDEN + of(List.of(path.text())) : path.text();
    }

    /** A {@link #name} for a message. */
    static String shown(String name) {
        return name.startsWith(HIDDEN) ? "a path that no_log hides" : name;
    }

    private static List<String> parts(Change change, HostView host) {
        if (change instanceof Change.RunCommand run) {
            return command(run);
        }
        HostPath path = ((Change.OfPath) change).path();
        List<String> parts = new ArrayList<>(List.of(change.getClass().getSimpleName(), path.text()));
        if (change instanceof Change.WriteFile write) {
            parts.addAll(List.of(
                    before(() -> host.checksum(path).orElse("")),
                    write.content().sha256()));
            parts.addAll(attributes(write.attributes()));
        } else if (change instanceof Change.CopyFile copy) {
            parts.addAll(List.of(before(() -> body(path, host)), before(() -> body(copy.source(), host))));
            parts.addAll(attributes(copy.attributes()));
        } else if (change instanceof Change.MakeHardLink link) {
            parts.addAll(List.of(before(() -> body(path, host)), link.source().text()));
        } else if (change instanceof Change.SetTimes times) {
            parts.addAll(List.of(times.accessed().toString(), times.modified().toString()));
        } else if (change instanceof Change.MakeDirectory make) {
            parts.addAll(attributes(make.attributes()));
        } else if (change instanceof Change.SetAttributes set) {
            parts.addAll(attributes(set.attributes()));
        } else {
            parts.add(before(() -> body(path, host)));
            parts.add(change instanceof Change.MakeLink link ? link.target() : "");
        }
        return parts;
    }

    private static String body(HostPath path, HostView host) {
        FileState state = host.stat(path);
        return switch (state.kind()) {
            case FILE -> host.checksum(path).orElse("");
            case DIRECTORY -> "/" + String.join("/", host.list(path));
            default -> state.kind() + state.linkTarget();
        };
    }

    private static String before(Supplier<String> look) {
        try {
            return look.get();
        } catch (UnknownValueException | TaskFailure e) {
            return "unknown";
        }
    }

    private static List<String> attributes(Attributes wanted) {
        return Stream.of(wanted.mode().map(Object::toString), wanted.owner(), wanted.group())
                .map(value -> value.orElse(""))
                .toList();
    }

    /** A command that declares its effect does what its description says. Its arguments may be live values. */
    private static List<String> command(Change.RunCommand run) {
        Command command = run.command();
        List<String> parts = new ArrayList<>(List.of(
                run.effect().name(),
                run.description(),
                command.script().orElse(""),
                command.input().map(Content::sha256).orElse("")));
        if (run.effect() != Change.Effect.DECLARED) {
            parts.add(Json.write(List.of(
                    command.words(),
                    command.environment().entrySet().stream()
                            .map(Map.Entry::toString)
                            .toList(),
                    command.directory().map(HostPath::text).orElse(""))));
        }
        return parts;
    }
}
