package org.woolyprovision.cli;

import java.util.List;
import org.woolyprovision.engine.text.Resource;

/**
 * What this program was built from.
 *
 * @param commit ends in {@code -dirty} if files differed from it; {@code unknown} for sources without their history
 */
record Build(String version, String commit) {
    static Build current() {
        List<String> lines = Resource.text(Build.class, "build.txt").lines().toList();
        String commit = lines.get(1) + (lines.get(2).equals("true") ? "-dirty" : "");
        // Maven leaves the name of a value that it does not have.
        return new Build(lines.get(0), commit.startsWith("$") ? "unknown" : commit);
    }

    @Override
    public String toString() {
        return version + " (commit " + commit + ")";
    }
}
