package org.woolyprovision.engine.host.view;

import java.util.Map;
import java.util.NavigableMap;
import org.woolyprovision.engine.plan.HostPath;

/** Relations between absolute paths that have no links in their folders. */
public final class Subtrees {
    static final HostPath ROOT = new HostPath("/");

    private Subtrees() {}

    /** Whether {@code path} is {@code top} or lies below it. */
    public static boolean contains(HostPath top, HostPath path) {
        return path.equals(top) || path.text().startsWith(prefix(top));
    }

    /** A live view of the entries strictly below {@code top}, in a map keyed by paths' text. */
    static <T> Map<String, T> below(NavigableMap<String, T> map, HostPath top) {
        String prefix = prefix(top);
        // "0" is the character after "/".
        return map.subMap(prefix, false, prefix.substring(0, prefix.length() - 1) + "0", false);
    }

    static void remove(NavigableMap<String, ?> map, HostPath top) {
        map.remove(top.text());
        below(map, top).clear();
    }

    private static String prefix(HostPath top) {
        return top.equals(ROOT) ? "/" : top.text() + "/";
    }
}
