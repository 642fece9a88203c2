package org.woolyprovision.core.system;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;

/** A systemd unit's whole name, and the way in which the task wrote it. */
record UnitName(String text, String written) {
    private static final Pattern SUFFIX =
            Pattern.compile(".+\\.(service|socket|device|mount|automount|swap|target|path|timer|slice|scope)");

    static UnitName parse(String written) {
        if (!written.matches("[\\w:.@\\\\-]+")) {
            throw new IllegalArgumentException("a unit's name has only letters, digits and :-_.@\\, and is no pattern");
        }
        return new UnitName(SUFFIX.matcher(written).matches() ? written : written + ".service", written);
    }

    /** Whether systemd may make it, from fstab or an init script, when it reads its files. */
    boolean mayBeGenerated(HostView host) {
        return text.matches(".*\\.(mount|automount|swap)")
                || host.stat(new HostPath("/etc/init.d").resolve(text.replaceFirst("\\.service$", "")))
                        .exists();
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
