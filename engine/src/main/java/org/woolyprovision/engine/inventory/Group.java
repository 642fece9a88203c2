package org.woolyprovision.engine.inventory;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.woolyprovision.engine.yaml.Definition;

/** A group while the sources are read; nothing changes it afterwards. */
final class Group {
    /** Later groups win: deeper, then of higher priority, then later in the alphabet. */
    static final Comparator<Group> PRECEDENCE = Comparator.<Group>comparingInt(group -> group.depth)
            .thenComparingLong(group -> group.priority)
            .thenComparing(group -> group.name);

    final String name;
    final Set<String> hosts = new LinkedHashSet<>();
    final Set<Group> children = new LinkedHashSet<>();
    final Set<Group> parents = new LinkedHashSet<>();
    final List<Definition> variables = new ArrayList<>();
    long priority = 1;
    int depth;

    Group(String name) {
        this.name = name;
    }

    /** Its own hosts, then those of its descendants level by level. */
    List<String> allHosts() {
        return reach(List.of(this), group -> group.children).stream()
                .flatMap(group -> group.hosts.stream())
                .distinct()
                .toList();
    }

    /** The given groups and all that {@code next} leads to from them, nearest first. */
    static List<Group> reach(Collection<Group> start, Function<Group, Set<Group>> next) {
        Set<Group> seen = new HashSet<>(start);
        List<Group> found = new ArrayList<>(start);
        for (int index = 0; index < found.size(); index++) {
            next.apply(found.get(index)).stream().filter(seen::add).forEach(found::add);
        }
        return found;
    }
}
