package org.woolyprovision.cli.text;

import java.util.Collection;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** The words with which commands sum up. */
final class Phrases {
    private static final int LONGEST_HOSTLIST = 40;

    private Phrases() {}

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    static String hosts(Collection<String> names) {
        String hostlist = Hostlist.compress(names);
        return hostlist.length() <= LONGEST_HOSTLIST ? hostlist : count(names.size(), "host");
    }

    static Line line(Style style, String verdict, String text) {
        return Line.of(style, verdict).then(": " + text.strip());
    }
}
