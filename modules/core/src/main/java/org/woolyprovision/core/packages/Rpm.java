package org.woolyprovision.core.packages;

import java.util.List;
import java.util.stream.Stream;
import org.woolyprovision.engine.glob.Wildcard;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.TaskFailure;

/** One RPM package. Of one that is planned unseen, only the name is known. */
record Rpm(String name, String epoch, String version, String release, String architecture) {

    record Installed(String root) implements Fact<List<Rpm>> {
        @Override
        public Command command() {
            return Command.script(Rpm.class, "dnf.sh", "installed", root);
        }

        @Override
        public List<Rpm> parse(CommandResult result) {
            return Answer.text(result, "list the installed RPM packages")
                    .lines()
                    .sorted()
                    .map(Rpm::parse)
                    .toList();
        }
    }

    /** From its five fields, with blanks between them. */
    static Rpm parse(String line) {
        String[] fields = line.split(" ", -1);
        if (fields.length < 5) {
            throw new TaskFailure("rpm or dnf printed this in place of a package: " + line);
        }
        return new Rpm(fields[0], fields[1], fields[2], fields[3], fields[4]);
    }

    /** {@code evr} is {@code [epoch:]version-release}. */
    static Rpm of(String name, String evr, String architecture) {
        int colon = evr.indexOf(':');
        int dash = evr.lastIndexOf('-');
        return new Rpm(
                name,
                colon < 0 ? "0" : evr.substring(0, colon),
                evr.substring(colon + 1, dash),
                evr.substring(dash + 1),
                architecture);
    }

    static Rpm unseen(String spec) {
        return new Rpm(spec, "0", "", "", "");
    }

    /** Whether {@code spec} is one of the ways to write it, or a pattern for one. */
    boolean answersTo(String spec) {
        if (!Wildcard.occursIn(spec) && !spec.startsWith(name)) {
            return false;
        }
        Stream<String> versioned = Stream.of(version, epoch + ":" + version)
                .map(each -> name + "-" + each)
                .flatMap(each -> Stream.of(each, each + "-" + release, each + "-" + release + "." + architecture));
        return Stream.concat(Stream.of(name, name + "." + architecture), versioned)
                .anyMatch(Wildcard.of(spec));
    }

    /** Whether the two are versions of one package. */
    boolean isLike(Rpm other) {
        return name.equals(other.name)
                && (architecture.equals(other.architecture)
                        || List.of(architecture, other.architecture).contains("noarch"));
    }

    @Override
    public String toString() {
        return version.isEmpty()
                ? name
                : name + "-" + (epoch.equals("0") ? "" : epoch + ":") + version + "-" + release + "." + architecture;
    }
}
