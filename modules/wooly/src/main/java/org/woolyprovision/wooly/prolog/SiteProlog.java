package org.woolyprovision.wooly.prolog;

import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.TaskFailure;

/** Finds the site's own {@code TaskProlog}, which ours has to call. */
final class SiteProlog {
    private static final String USUAL_NAME = "/woolyai-task-prolog.sh";

    private SiteProlog() {}

    static boolean isOurs(String named, HostPath prolog, Ledger ledger) {
        return named.equals(prolog.text()) || wasOurs(named, ledger);
    }

    static boolean wasOurs(String named, Ledger ledger) {
        return ledger.knows(named) || named.endsWith(USUAL_NAME);
    }

    /**
     * Empty if there is none. The memo counts only while ours is named: a site that has since set another prolog, or
     * none, means that.
     */
    static String chained(String named, String memo, HostPath prolog, Ledger ledger) {
        String chained = !isOurs(named, prolog, ledger)
                ? named
                : memo.lines()
                        .map(String::strip)
                        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                        .findFirst()
                        .filter(line -> !isOurs(line, prolog, ledger))
                        .orElse("");
        if (!chained.isEmpty() && !chained.startsWith("/")) {
            // Before 25.11 Slurm refuses it; from then on it is sent to configless nodes, but only while it is named.
            throw new TaskFailure("the site's TaskProlog \"" + chained
                    + "\" is a relative path, which our prolog would look for wherever a job's user chose.\n"
                    + "Put the file at an absolute path on every node, and name that.");
        }
        return chained;
    }
}
