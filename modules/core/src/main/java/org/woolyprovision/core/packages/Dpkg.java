package org.woolyprovision.core.packages;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;

/**
 * The packages that dpkg knows, by the names that apt shows: with {@code :architecture} only where that is foreign.
 *
 * @param automatic those that came only because another needs them
 */
record Dpkg(String architecture, Map<String, Dpkg.Entry> packages, Set<String> automatic) {

    /** @param installed false if only its configuration is left, or it is half installed */
    record Entry(boolean installed, String version, String architecture, String section, Set<String> provides) {}

    record Query() implements Fact<Dpkg> {
        @Override
        public Command command() {
            return query("installed");
        }

        @Override
        public Dpkg parse(CommandResult result) {
            List<String> lines =
                    Answer.text(result, "list the installed packages").lines().toList();
            Dpkg dpkg = new Dpkg(lines.get(0), new TreeMap<>(), new HashSet<>());
            for (String line : lines.subList(1, lines.size())) {
                String[] fields = line.split(line.startsWith("auto ") ? " " : "\t", -1);
                String name = dpkg.shortName(fields[1] + ":" + fields[2]);
                if (fields[0].equals("auto")) {
                    dpkg.automatic.add(name);
                } else if (!fields[0].equals("not-installed")) {
                    Set<String> provides = Stream.of(fields[5].split(",", -1))
                            .map(each -> each.strip().replaceFirst(" .*", ""))
                            .collect(Collectors.toSet());
                    boolean installed = fields[0].matches("installed|triggers-.*");
                    dpkg.packages.put(name, new Entry(installed, fields[3], fields[2], fields[4], provides));
                }
            }
            return dpkg;
        }
    }

    static Command query(String... words) {
        return Command.script(Dpkg.class, "apt-query.sh", words);
    }

    String shortName(String name) {
        return name.replaceFirst(":(all|any|native|" + Pattern.quote(architecture) + ")?$", "");
    }

    /** Empty unless it is installed. */
    Optional<String> version(String name) {
        return Optional.ofNullable(packages.get(name)).filter(Entry::installed).map(Entry::version);
    }

    List<String> installed() {
        return packages.keySet().stream()
                .filter(name -> version(name).isPresent())
                .toList();
    }

    Optional<String> provider(String virtual) {
        return packages.entrySet().stream()
                .filter(each -> each.getValue().installed()
                        && each.getValue().provides().contains(virtual))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** {@code versions} are installed, and {@code gone} are removed. */
    Dpkg after(Map<String, String> versions, Collection<String> gone, boolean purged) {
        Map<String, Entry> next = new TreeMap<>(packages);
        for (String name : gone) {
            Entry old = next.remove(name);
            if (old != null && !purged) {
                next.put(name, new Entry(false, old.version(), old.architecture(), old.section(), old.provides()));
            }
        }
        versions.forEach((name, version) -> {
            Entry old = packages.getOrDefault(name, new Entry(true, version, architecture, "", Set.of()));
            next.put(name, new Entry(true, version, old.architecture(), old.section(), old.provides()));
        });
        return new Dpkg(architecture, next, automatic);
    }

    Dpkg marking(Collection<String> names, boolean asAutomatic) {
        Set<String> next = new HashSet<>(automatic);
        names.forEach(asAutomatic ? next::add : next::remove);
        return new Dpkg(architecture, packages, next);
    }
}
