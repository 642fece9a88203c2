package org.woolyprovision.core.transfer;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;

/** Where each path of an archive lands. Nothing that it gives lies outside the destination. */
final class Layout {
    private final HostView host;
    private final HostPath dest;
    private final Map<String, Member> members = new TreeMap<>();
    private final Map<String, Spot> spots = new TreeMap<>();
    private final Map<HostPath, Map<String, FileState>> listings = new HashMap<>();

    /** @param dest a folder, with no link on the way to it */
    Layout(List<Member> listed, HostPath dest, HostView host) {
        this.host = host;
        this.dest = dest;
        // Of two members with one name, the later one stays.
        listed.stream()
                .filter(member ->
                        member.kind() == Kind.DIRECTORY || !member.path().isEmpty())
                .forEach(member -> members.put(member.path(), member));
        spots.put("", new Spot(dest, host.stat(dest)));
        members.keySet().forEach(this::spot);
    }

    /** By path, each folder before what it holds; also the folders that have no member of their own. */
    Map<String, Spot> spots() {
        return spots;
    }

    Optional<Member> member(String path) {
        return Optional.ofNullable(members.get(path));
    }

    boolean isFolder(String path) {
        return member(path).map(member -> member.kind() == Kind.DIRECTORY).orElse(true);
    }

    /** Whether it is added, into a gap or in place of something that is no folder. */
    boolean isNew(String path) {
        FileState state = spot(path).state();
        return isFolder(path) ? state.kind() != Kind.DIRECTORY : !state.exists();
    }

    static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    private Spot spot(String path) {
        Spot known = spots.get(path);
        if (known != null) {
            return known;
        }
        if (!isFolder(parent(path))) {
            throw Member.outside(parent(path) + ", which is no folder");
        }
        HostPath folder = spot(parent(path)).path();
        String name = path.substring(path.lastIndexOf('/') + 1);
        FileState state = isNew(parent(path))
                ? FileState.ABSENT
                : listings.computeIfAbsent(folder, host::entries).getOrDefault(name, FileState.ABSENT);
        Spot spot = new Spot(folder.resolve(name), state);
        if (!isFolder(path) && state.kind() == Kind.DIRECTORY) {
            throw new TaskFailure(spot.path() + " is a folder, and the archive has a file there. Remove the folder.");
        }
        Spot settled = isFolder(path) && state.kind() == Kind.LINK ? behind(spot) : spot;
        spots.put(path, settled);
        return settled;
    }

    /** A link to a folder stands for that folder, as /lib does for /usr/lib. */
    private Spot behind(Spot link) {
        HostPath target = host.resolve(link.path());
        if (host.stat(target).kind() != Kind.DIRECTORY) {
            return link;
        }
        if (!(target + "/").startsWith(dest.parent().isEmpty() ? "/" : dest + "/")) {
            throw new TaskFailure("the archive would write outside \"dest\": " + link.path() + " leads to " + target
                    + ". Remove the link, or unpack where it leads.");
        }
        return new Spot(target, host.stat(target));
    }
}
