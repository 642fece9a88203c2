package org.woolyprovision.slurm.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Hosts that see one and the same file. A file system's type cannot tell that alone: the controller may export a local
 * folder, and nodes may share a folder that the controller does not use.
 */
public record Sharing(List<Sight> sights) {

    public record Sight(String host, SeenFile file) {}

    /** Leaves out the files that the controller has sent. {@code all} has the controller's first. */
    public static List<Sharing> find(List<Sight> all) {
        List<Sharing> groups = new ArrayList<>();
        Map<List<String>, Sharing> local = new HashMap<>();
        Map<List<String>, Sharing> network = new HashMap<>();
        Map<List<String>, Sharing> loose = new HashMap<>();
        List<Sight> serversFirst = all.stream()
                .filter(sight -> !sight.file().cached())
                .sorted(Comparator.comparing((Sight sight) -> !sight.file().isLocal())
                        .thenComparing(sight -> sight.file().makesUpInodes()))
                .toList();
        for (Sight sight : serversFirst) {
            SeenFile file = sight.file();
            Sharing group = file.isLocal()
                    ? local.get(file.localIdentity())
                    : file.makesUpInodes() ? loose.get(file.looseIdentity()) : network.get(file.networkIdentity());
            if (group == null) {
                group = new Sharing(new ArrayList<>());
                groups.add(group);
                local.put(file.localIdentity(), group);
                network.putIfAbsent(file.networkIdentity(), group);
                loose.putIfAbsent(file.looseIdentity(), group);
            }
            group.sights().add(sight);
        }
        return groups;
    }

    /** The controller, since the plan is made from its view; or else the first host that may write. */
    public Sight writer(String controller) {
        return sights.stream()
                .min(Comparator.comparing((Sight sight) -> !sight.host().equals(controller))
                        .thenComparing(sight -> !sight.file().writable()))
                .orElseThrow();
    }
}
