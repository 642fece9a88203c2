package org.woolyprovision.core.system;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;

/** A host's package manager, and every name by which an installed package can be asked for. */
record Packages(String manager, Set<String> installed) {

    record Installed() implements Fact<Packages> {
        @Override
        public Command command() {
            return Command.script(Packages.class, "packages.sh", "list");
        }

        @Override
        public Packages parse(CommandResult result) {
            List<String> words = words(result);
            return new Packages(words.get(0), Set.copyOf(words.subList(1, words.size())));
        }
    }

    /** The packages that stand in for a name which is no package of its own. */
    record Providers(String name) implements Fact<List<String>> {
        @Override
        public Command command() {
            return Command.script(Packages.class, "packages.sh", "providers", name);
        }

        @Override
        public List<String> parse(CommandResult result) {
            return words(result);
        }
    }

    private static List<String> words(CommandResult result) {
        if (!result.succeeded() || result.truncated()) {
            throw new TaskFailure("cannot list the installed packages: " + result.explanation());
        }
        return List.of(result.stdout().strip().split("\\s+"));
    }

    boolean satisfies(String name, HostView host) {
        return installed.contains(name)
                || host.read(new Providers(name)).stream().anyMatch(installed::contains);
    }

    Packages with(List<String> names, boolean present) {
        Set<String> next = new HashSet<>(installed);
        if (present) {
            next.addAll(names);
        } else {
            names.forEach(next::remove);
        }
        return new Packages(manager, Set.copyOf(next));
    }

    Command command(String verb, List<String> names) {
        String[] words = Stream.concat(Stream.of(verb), names.stream()).toArray(String[]::new);
        return Command.script(Packages.class, "packages.sh", words).within(Duration.ZERO);
    }
}
