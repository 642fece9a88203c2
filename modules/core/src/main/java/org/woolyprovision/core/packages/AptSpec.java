package org.woolyprovision.core.packages;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.glob.Wildcard;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.HostView;

/**
 * A package as a task names it to apt.
 *
 * @param relation {@code =}, {@code >=}, or empty for any version
 */
record AptSpec(String name, String relation, String version) {
    private static final Pattern FORM =
            Pattern.compile("([\\w*?\\[][\\w.+:*?\\[\\]!-]*(?<!-))(?:(>?=)([\\w.+:~*?\\[\\]!-]+))?");

    // A final "-" would make apt-get remove the package.
    static AptSpec parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException("expected NAME, NAME=VERSION or NAME>=VERSION, not \"" + text
                    + "\"; several names go in a list, and a file goes in \"deb\"");
        }
        return new AptSpec(parts.group(1), Objects.toString(parts.group(2), ""), Objects.toString(parts.group(3), ""));
    }

    AptSpec named(String other) {
        return new AptSpec(other, relation, version);
    }

    boolean isPinned() {
        return relation.equals("=");
    }

    boolean accepts(String other, HostView host) {
        return switch (relation) {
            case "=" -> other.equals(version) || Wildcard.of(version).test(other);
            case ">=" ->
                Answer.to(Command.of("dpkg", "--compare-versions", other, "ge", version), host)
                        .succeeded();
            default -> true;
        };
    }

    /** The version that installing it would bring. */
    Optional<String> best(AptOffer offer, HostView host) {
        return (isPinned() ? offer.versions().keySet().stream() : offer.candidate().stream())
                .filter(each -> accepts(each, host))
                .findFirst();
    }

    /** For apt-get. */
    String word() {
        return isPinned() ? toString() : name;
    }

    @Override
    public String toString() {
        return name + relation + version;
    }
}
