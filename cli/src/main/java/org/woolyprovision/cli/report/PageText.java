package org.woolyprovision.cli.report;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.cli.json.Fields;
import org.woolyprovision.cli.terminal.SafeText;
import org.woolyprovision.engine.drift.CheckedHost;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** How the page words things. */
final class PageText {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private PageText() {}

    /**
     * Spells out control characters and invisible marks in every text of a tree, and keeps line breaks. Escaping for
     * HTML leaves them in, where they could reverse a line or act on the terminal of someone who prints the file.
     */
    static Object spelt(Object value) {
        if (value instanceof String text) {
            return Stream.of(text.split("\n", -1)).map(SafeText::escape).collect(Collectors.joining("\n"));
        }
        if (value instanceof List<?> items) {
            return items.stream().map(PageText::spelt).toList();
        }
        if (value instanceof Map<?, ?> fields) {
            Map<Object, Object> copy = new LinkedHashMap<>();
            fields.forEach((name, field) -> copy.put(name, spelt(field)));
            return copy;
        }
        return value;
    }

    static String time(Instant instant) {
        return TIME.format(instant);
    }

    static String hosts(Collection<String> names) {
        return Hostlist.compress(names);
    }

    static String label(CheckedHost.State state) {
        return Fields.word(state).replace('_', ' ');
    }
}
