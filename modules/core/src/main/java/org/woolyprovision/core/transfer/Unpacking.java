package org.woolyprovision.core.transfer;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.core.file.FileOptions;
import org.woolyprovision.core.file.Permissions;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.shell.ShellWords;

/**
 * The changes that bring an archive to its destination. It is unpacked in a work folder. What is new is then moved in by
 * one command, however many files it has; each file that is replaced is a change of its own, so the journal keeps it.
 */
final class Unpacking {
    private static final int PATHS_PER_CALL = 200;

    private final Archive archive;
    private final Permissions permissions;
    private final HostView host;
    private final Layout layout;
    private final Set<String> topFolders;
    private final List<String> added = new ArrayList<>();
    private final List<String> replaced = new ArrayList<>();
    private final List<Change> amendments = new ArrayList<>();

    Unpacking(Archive archive, HostPath dest, FileOptions options, HostView host) {
        this.archive = archive;
        this.permissions = options.permissions();
        this.host = host;
        this.layout = new Layout(archive.members(), dest, host);
        this.topFolders = archive.members().stream()
                .filter(member -> member.listed().contains("/"))
                .map(member -> member.listed()
                        .substring(0, member.listed().indexOf('/'))
                        .replaceFirst("^\\.$", ""))
                .collect(Collectors.toSet());
        Map<Member, Spot> present = new LinkedHashMap<>();
        layout.spots().forEach((path, spot) -> {
            if (!layout.isNew(path) && !layout.isFolder(path)) {
                present.put(layout.member(path).orElseThrow(), spot);
            }
        });
        Set<Member> outdated = archive.outdated(present, permissions);
        layout.spots().forEach((path, spot) -> {
            if (layout.isNew(path)) {
                added.add(path);
            } else if (layout.member(path).filter(outdated::contains).isPresent()) {
                replaced.add(path);
            } else if (getsPermissions(path)) {
                amend(path, spot);
            }
            if (getsPermissions(path) && options.marksFiles()) {
                amendments.addAll(
                        layout.isNew(path)
                                        || layout.member(path)
                                                .filter(outdated::contains)
                                                .isPresent()
                                ? options.onNew(spot.path(), host)
                                : options.on(spot.path(), host).stream()
                                        .filter(Change.RunCommand.class::isInstance)
                                        .toList());
            }
        });
    }

    /** Of the folders that have no member of their own, Ansible sets only those at the top. */
    private boolean getsPermissions(String path) {
        return layout.member(path).isPresent() || topFolders.contains(path);
    }

    private void amend(String path, Spot spot) {
        Attributes asked = permissions.missingFrom(spot.state(), layout.isFolder(path), host);
        Optional<FileMode> own = layout.member(path)
                .filter(member -> layout.isFolder(path) && permissions.mode().isEmpty())
                .flatMap(member -> archive.folderMode(member, spot.state()))
                .filter(mode -> !mode.equals(spot.state().mode()));
        Attributes missing = new Attributes(asked.mode().or(() -> own), asked.owner(), asked.group());
        if (!missing.isEmpty()) {
            amendments.add(new Change.SetAttributes(spot.path(), missing));
        }
    }

    boolean unpacks() {
        return !added.isEmpty() || !replaced.isEmpty();
    }

    List<Change> changes(Source source) {
        if (!unpacks()) {
            return amendments;
        }
        HostPath dest = target("");
        HostPath folder = Scripts.workFolder(dest, dest, host);
        String calls = ShellWords.join(archive.unpacking(folder)) + " || exit\n" + checkCalls() + permissionCalls();
        List<Change> changes = new ArrayList<>();
        changes.add(new Change.RunCommand(
                        "unpack " + source.shown() + " in a work folder", source.command(calls), Effect.NONE)
                .touching(List.of(folder)));
        added.stream()
                .filter(path -> spot(path).state().exists())
                .forEach(path -> changes.add(new Change.Remove(target(path))));
        if (!added.isEmpty()) {
            changes.add(addition(folder, source));
        }
        replaced.forEach(path ->
                changes.add(new Change.Restore(target(path), folder.resolve("tree/" + path), Optional.empty())));
        changes.addAll(amendments);
        changes.add(Scripts.finish(folder, dest));
        return changes;
    }

    private String checkCalls() {
        return calls(layout.spots().keySet().stream(), path -> {
            boolean link = layout.member(path)
                    .filter(member -> member.kind() == Kind.LINK)
                    .isPresent();
            return "expect " + (layout.isFolder(path) ? Kind.DIRECTORY : link ? Kind.LINK : Kind.FILE);
        });
    }

    private String permissionCalls() {
        String ownership = permissions.owner().orElse("")
                + permissions.group().map(group -> ":" + group).orElse("");
        return calls(
                Stream.concat(added.stream(), replaced.stream())
                        .filter(path -> !permissions.equals(Permissions.KEEP) && getsPermissions(path)),
                path -> ShellWords.join(List.of("give", ownership, wantedMode(path))));
    }

    /** Paths that have the same {@code start} share a call. */
    private static String calls(Stream<String> paths, UnaryOperator<String> start) {
        StringBuilder calls = new StringBuilder();
        paths.collect(Collectors.groupingBy(
                        start, TreeMap::new, Collectors.mapping(path -> "tree/" + path, Collectors.toList())))
                .forEach((call, all) -> {
                    for (int from = 0; from < all.size(); from += PATHS_PER_CALL) {
                        List<String> some = all.subList(from, Math.min(all.size(), from + PATHS_PER_CALL));
                        calls.append(call)
                                .append(' ')
                                .append(ShellWords.join(some))
                                .append('\n');
                    }
                });
        return calls.toString();
    }

    /** With five digits, chmod also clears a folder's set-id bits. Empty for none. */
    private String wantedMode(String path) {
        Optional<Member> member = layout.member(path);
        FileState none = FileState.ABSENT;
        FileState unpacked = member.map(its -> new FileState(
                        its.kind(),
                        new FileMode(archive.mode(its)),
                        none.owner(),
                        none.group(),
                        0,
                        none.modified(),
                        "",
                        Set.of(),
                        none.inode()))
                .orElse(none);
        return permissions
                .mode()
                .filter(mode -> unpacked.kind() != Kind.LINK)
                .map(mode -> "0" + mode.applyTo(unpacked, layout.isFolder(path), host))
                .orElse("");
    }

    private Change addition(HostPath folder, Source source) {
        List<String> tops = added.stream()
                .filter(path -> !layout.isNew(Layout.parent(path)))
                .toList();
        List<HostPath> targets = tops.stream().map(this::target).toList();
        if (Set.copyOf(targets).size() < targets.size()) {
            throw new TaskFailure(
                    "links in " + target("") + " give two of the archive's paths one place. Exclude one of them.");
        }
        String moves = tops.stream()
                .map(path -> ShellWords.join(
                                List.of("move", "tree/" + path, target(path).text())) + "\n")
                .collect(Collectors.joining());
        List<String> marked = new ArrayList<>(
                added.stream().map(path -> mark(path) + ":" + target(path)).toList());
        Collections.reverse(marked);
        String description = "add %d %s from %s to %s: %s%s"
                .formatted(
                        added.size(),
                        added.size() == 1 ? "path" : "paths",
                        source.shown(),
                        target(""),
                        tops.stream().limit(3).collect(Collectors.joining(", ")),
                        tops.size() > 3 ? ", ..." : "");
        Command place = Scripts.calling("place " + ShellWords.quote(folder.text()), "source.sh")
                .withInput(Content.of(moves));
        return new Change.RunCommand(description, place, Effect.DECLARED)
                .touching(targets)
                .undoneBy(Scripts.calling("take_back " + ShellWords.join(marked), "crc.sh", "take-back.sh"));
    }

    private String mark(String path) {
        return layout.isFolder(path)
                ? "folder"
                : layout.member(path)
                        .filter(member -> member.kind() == Kind.FILE)
                        .map(Member::mark)
                        .orElse("other");
    }

    private Spot spot(String path) {
        return Objects.requireNonNull(layout.spots().get(path));
    }

    private HostPath target(String path) {
        return spot(path).path();
    }
}
