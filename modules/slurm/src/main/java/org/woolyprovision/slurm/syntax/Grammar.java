package org.woolyprovision.slurm.syntax;

import java.util.List;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** Which lines a file may hold. */
public enum Grammar {
    SLURM_CONF,
    GRES_CONF;

    /** Refuses a line that Slurm's parser would. */
    void check(Statement statement, ConfSource source) {
        Line line = statement.line();
        if (line.unreadable().isPresent()) {
            throw statement.refuse(line.unreadable().getAsInt(), 1, unreadable(line.raw()));
        }
        List<Entry> entries = line.entries();
        if (entries.isEmpty()) {
            return;
        }
        Entry first = entries.get(0);
        Section section = this == GRES_CONF ? Section.GRES : Section.openedBy(first.key());
        boolean lone = section == Section.CLUSTER || (this == GRES_CONF && first.is("AutoDetect"));
        if (lone && entries.size() > 1) {
            throw statement.refuse(
                    entries.get(1),
                    Diagnostic.of("Slurm reads only one setting from a line that starts with " + first.key())
                            .withRemedy("start a new line here, or give " + first.key() + " a value if it lacks one"));
        }
        if (this == GRES_CONF && !lone && !first.is("NodeName") && !first.is("Name")) {
            throw statement.refuse(
                    "a line of gres.conf cannot start with " + first.key(),
                    "start it with NodeName, Name or AutoDetect");
        }
        entries.subList(lone ? 0 : 1, entries.size()).forEach(entry -> section.check(statement, entry, source));
        for (Entry entry : entries) {
            if ((entry.is("NodeName") || entry.is("Nodes"))
                    && Hostlist.hasTextAfterBracket(entry.value())
                    && source.version()
                            .filter(version -> !version.allowsTextAfterBracket())
                            .isPresent()) {
                throw statement.refuse(
                        entry,
                        Diagnostic.of("before 23.11, Slurm reads no text after the last bracket of a name")
                                .withRemedy("list these names one by one"));
            }
        }
    }

    private static Diagnostic unreadable(String raw) {
        if (raw.startsWith("\uFEFF") || raw.contains("\0")) {
            return Diagnostic.of("Slurm cannot read a file that has a byte order mark or is in UTF-16")
                    .withRemedy("save it as UTF-8 without the mark");
        }
        return Diagnostic.of("Slurm cannot read this line")
                .withRemedy("write Key=value, with quotes round a value that is empty or has spaces;"
                        + " Include starts in the first column and names one file");
    }
}
