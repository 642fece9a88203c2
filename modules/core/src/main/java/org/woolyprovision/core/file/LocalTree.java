package org.woolyprovision.core.file;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

/**
 * A folder on the control machine, as {@code copy} takes it.
 *
 * @param contentsOnly whether it is copied without a folder of its own name
 */
record LocalTree(Path root, boolean contentsOnly, boolean followLinks, boolean decrypt) {
    private record Entry(String name, Path path, Kind kind) {}

    Outcome copyTo(Destination destination, Delivery given, HostView host) {
        String top = contentsOnly ? "" : root.getFileName() + "/";
        List<Entry> entries = entries(top);
        Result result =
                Result.OK.with("dest", destination.written().shown("")).with("src", root + (contentsOnly ? "/" : ""));
        if (entries.isEmpty()) {
            return Outcome.of(result);
        }
        // Ansible looks at "follow" only where the tree is flat.
        Delivery delivery =
                entries.stream().anyMatch(entry -> entry.kind() == Kind.DIRECTORY) ? given.withoutFollowing() : given;
        List<Change> changes = new ArrayList<>(
                delivery.ofFolders().makeFolders(destination.path().resolve(top), host));
        for (Entry entry : entries) {
            HostPath path = destination.path().resolve(entry.name());
            changes.addAll(
                    switch (entry.kind()) {
                        case DIRECTORY -> folder(path, delivery.ofFolders(), host);
                        case LINK ->
                            Link.exactly(
                                    path,
                                    target(entry.path()),
                                    delivery.options().permissions(),
                                    host);
                        default -> delivery.write(payload(entry), path, host);
                    });
        }
        List<Entry> files =
                entries.stream().filter(entry -> entry.kind() == Kind.FILE).toList();
        if (files.size() == 1
                && !delivery.keeps(destination.path().resolve(files.get(0).name()), host)) {
            String name = files.get(0).name();
            result = delivery.describe(
                    payload(files.get(0)),
                    destination.path().resolve(name),
                    destination.written().shown(name),
                    changes,
                    result,
                    host);
        }
        return Outcome.of(changes).reporting(result);
    }

    private Payload payload(Entry file) {
        return new Payload.Local(LocalFiles.content(file.path(), decrypt), Optional.of(file.path()));
    }

    private static List<Change> folder(HostPath path, FileOptions options, HostView host) {
        if (Places.isFolder(path, host)) {
            return options.on(Places.behind(path, host), host);
        }
        // Its parents are planned already.
        List<Change> made = Places.makeFolders(path, options.permissions(), host);
        return Stream.concat(Stream.of(made.get(made.size() - 1)), options.onNew(path, host).stream())
                .toList();
    }

    private List<Entry> entries(String prefix) {
        try {
            List<Entry> entries = new ArrayList<>();
            collect(root, prefix, new HashSet<>(), entries);
            return entries;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each folder comes before what it holds. A link that leads nowhere, or back into the tree above it, stays a link. */
    private void collect(Path folder, String prefix, Set<Path> above, List<Entry> entries) throws IOException {
        boolean entered = above.add(folder.toRealPath());
        List<Path> children;
        try (Stream<Path> listing = Files.list(folder)) {
            children = listing.sorted().toList();
        }
        for (Path child : children) {
            String name = prefix + child.getFileName();
            if (Files.isSymbolicLink(child)
                    && (!followLinks || !Files.exists(child) || above.contains(child.toRealPath()))) {
                entries.add(new Entry(name, child, Kind.LINK));
            } else if (Files.isDirectory(child)) {
                entries.add(new Entry(name, child, Kind.DIRECTORY));
                collect(child, name + "/", above, entries);
            } else {
                entries.add(new Entry(name, child, Kind.FILE));
            }
        }
        if (entered) {
            above.remove(folder.toRealPath());
        }
    }

    private static String target(Path link) {
        try {
            return Files.readSymbolicLink(link).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
