package org.woolyprovision.engine.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;

/** Descriptions of everything under a local folder, by relative path, for comparing one moment with another. */
public final class Tree {
    private Tree() {}

    /** Kinds, modes, owners, link targets and checksums. */
    public static Map<String, String> of(Path root) {
        return describe(root, "unix:mode,uid,gid");
    }

    /** With times and inode numbers too, so that any write at all shows. */
    public static Map<String, String> withTimes(Path root) {
        return describe(root, "unix:mode,uid,gid,ino,ctime,lastModifiedTime");
    }

    private static Map<String, String> describe(Path root, String attributes) {
        Map<String, String> tree = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.toList()) {
                Map<String, Object> found =
                        new TreeMap<>(Files.readAttributes(path, attributes, LinkOption.NOFOLLOW_LINKS));
                found.put("mode", Integer.toOctalString((Integer) found.get("mode")));
                if (Files.isSymbolicLink(path)) {
                    found.put("target", Files.readSymbolicLink(path));
                } else if (Files.isRegularFile(path)) {
                    found.put("sha256", Content.of(Files.readAllBytes(path)).sha256());
                }
                tree.put(root.relativize(path).toString(), found.toString());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return tree;
    }

    /** The same tree, as a view shows it. */
    public static Map<String, String> seenBy(HostView view, HostPath path) {
        FileState state = view.stat(path);
        Map<String, String> tree = new TreeMap<>();
        String content =
                state.kind() == FileState.Kind.FILE ? state.size() + " " + view.checksum(path) : state.linkTarget();
        tree.put(
                path.text(),
                List.of(
                                state.kind(),
                                state.mode(),
                                state.owner(),
                                state.group(),
                                new TreeSet<>(state.access()),
                                content)
                        .toString());
        if (state.kind() == FileState.Kind.DIRECTORY) {
            view.list(path).forEach(name -> tree.putAll(seenBy(view, path.resolve(name))));
        }
        return tree;
    }
}
