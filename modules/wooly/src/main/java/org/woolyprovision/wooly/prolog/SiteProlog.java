package org.woolyprovision.wooly.prolog;

import java.util.Optional;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.TaskFailure;

/** Finds the site's own {@code TaskProlog}, {@code Prolog} or {@code Epilog}, which ours has to call. */
final class SiteProlog {
    private static final String USUAL_NAMES = ".*/woolyai-(task-prolog|prolog|epilog)\\.sh";

    private SiteProlog() {}

    static boolean isOurs(String named, HostPath prolog, PrologRecord ledger) {
        return named.equals(prolog.text()) || wasOurs(named, ledger);
    }

    static boolean wasOurs(String named, PrologRecord ledger) {
        return ledger.knows(named) || named.matches(USUAL_NAMES);
    }

    /**
     * Empty if there is none. The memo counts only while ours is named: a site that has since set another prolog, or
     * none, means that.
     */
    static String chained(String named, String memo, HostPath prolog, PrologRecord ledger) {
        String chained = isOurs(named, prolog, ledger)
                ? remembered(memo, ledger)
                        .filter(line -> !line.equals(prolog.text()))
                        .orElse("")
                : named;
        if (!chained.isEmpty() && !chained.startsWith("/")) {
            // Before 25.11 Slurm refuses it; from then on it is sent to configless nodes, but only while it is named.
            throw new TaskFailure("the site's script \"" + chained
                    + "\" is a relative path, which our prolog would look for wherever a job's user chose.\n"
                    + "Put the file at an absolute path on every node, and name that.");
        }
        return chained;
    }

    static Optional<String> remembered(String memo, PrologRecord ledger) {
        return memo.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .findFirst()
                .filter(line -> !wasOurs(line, ledger));
    }
}
