package org.woolyprovision.core.packages;

import java.util.ArrayList;
import java.util.List;

/** Tells the reader of a plan what a package manager will do beyond what the task names. */
final class Summary {
    private Summary() {}

    static String of(String manager, List<String> coming, List<String> going) {
        List<String> parts = new ArrayList<>();
        if (!coming.isEmpty()) {
            parts.add("install " + String.join(", ", coming));
        }
        if (!going.isEmpty()) {
            parts.add("remove " + String.join(", ", going));
        }
        return parts.isEmpty() ? "" : "For this, " + manager + " will " + String.join(", and ", parts) + ".";
    }
}
