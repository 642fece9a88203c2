package org.woolyprovision.core.system;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A systemd unit's whole name. */
record UnitName(String text) {
    private static final Pattern SUFFIX =
            Pattern.compile(".+\\.(service|socket|device|mount|automount|swap|target|path|timer|slice|scope)");

    static UnitName parse(String written) {
        if (!written.matches("[\\w:.@\\\\-]+")) {
            throw new IllegalArgumentException("a unit's name has only letters, digits and :-_.@\\, and is no pattern");
        }
        return new UnitName(SUFFIX.matcher(written).matches() ? written : written + ".service");
    }

    /** The names that its file may have: its own, then for {@code a@b.service} that of the template. */
    List<String> fileNames() {
        return Stream.of(text, text.replaceFirst("@.*\\.", "@.")).distinct().toList();
    }

    @Override
    public String toString() {
        return text;
    }
}
