package org.woolyprovision.core.command;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.woolyprovision.engine.glob.Wildcard;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;

/** Asks whether anything matches a path with {@code *}, {@code ?} or {@code [...]}, planned files included. */
final class Glob {
    private static final Pattern MAGIC = Pattern.compile("[*?\\[]");

    private Glob() {}

    static boolean isPattern(HostPath path) {
        return MAGIC.matcher(path.text()).find();
    }

    static boolean matchesAnything(HostPath pattern, HostView host) {
        return !matches(pattern, host).isEmpty();
    }

    private static List<HostPath> matches(HostPath pattern, HostView host) {
        if (!isPattern(pattern)) {
            return host.stat(pattern).exists() ? List.of(pattern) : List.of();
        }
        Predicate<String> wanted = Wildcard.ofFileName(pattern.name());
        return matches(pattern.parent().orElseThrow(), host).stream()
                .filter(folder -> host.follow(folder).kind() == FileState.Kind.DIRECTORY)
                .flatMap(folder -> host.list(folder).stream().filter(wanted).map(folder::resolve))
                .toList();
    }
}
