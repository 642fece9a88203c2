package org.woolyprovision.cli;

import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.woolyprovision.engine.drift.Severity;

/** The words that an argument may be. picocli takes them as a class, and hands them to the shells' completion. */
abstract class Choices implements Iterable<String> {
    final List<String> words;

    private Choices(String... words) {
        this.words = List.of(words);
    }

    @Override
    public Iterator<String> iterator() {
        return words.iterator();
    }

    static final class Connections extends Choices {
        Connections() {
            super("ssh", "local");
        }
    }

    static final class Scopes extends Choices {
        Scopes() {
            super("system", "user");
        }
    }

    static final class Severities extends Choices {
        Severities() {
            super(Stream.concat(Stream.of(Severity.values()).map(Severity::word), Stream.of("never"))
                    .toArray(String[]::new));
        }
    }

    static final class Formats extends Choices {
        Formats() {
            super("text", "json");
        }
    }

    static final class ReportActions extends Choices {
        ReportActions() {
            super("merge");
        }
    }

    static final class ScheduleActions extends Choices {
        ScheduleActions() {
            super("install", "show", "remove");
        }
    }

    static final class VaultActions extends Choices {
        VaultActions() {
            super("encrypt", "decrypt", "view", "rekey", "encrypt_string");
        }
    }
}
