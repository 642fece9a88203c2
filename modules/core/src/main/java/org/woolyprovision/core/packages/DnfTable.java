package org.woolyprovision.core.packages;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The transaction that dnf prints before it asks or acts.
 *
 * @param going with the old versions of those that are upgraded or downgraded
 * @param downgrades those of {@code coming} that go down, each with its repository
 */
record DnfTable(List<Rpm> coming, List<Rpm> going, Map<Rpm, String> downgrades) {
    // dnf breaks a row after any column that is too long.
    private static final Pattern ROW =
            Pattern.compile("(?m)^ (\\S+)\\s+(\\w+)\\s+(\\S+-\\S+)\\s+(\\S+)\\s+[\\d.]+ *[kMGT]? *$");
    private static final Pattern REPLACED = Pattern.compile("(?m)^ +replacing\\s+(\\S+)\\.(\\w+)\\s+(\\S+-\\S+) *$");

    static DnfTable parse(String output, List<Rpm> installed) {
        DnfTable table = new DnfTable(new ArrayList<>(), new ArrayList<>(), new HashMap<>());
        int end = output.indexOf("\nTransaction Summary");
        for (String section : output.substring(0, end + 1).split("(?m)^(?=\\S)", -1)) {
            ROW.matcher(section).results().forEach(row -> {
                Rpm rpm = Rpm.of(row.group(1), row.group(3), row.group(2));
                if (section.startsWith("Removing")) {
                    table.going.add(rpm);
                } else if (section.matches("(?s)(Install|Upgrad|Downgrad)ing.*") && !installed.contains(rpm)) {
                    table.coming.add(rpm);
                    if (!section.startsWith("Installing")) {
                        installed.stream().filter(rpm::isLike).forEach(table.going::add);
                    }
                    if (section.startsWith("Downgrading")) {
                        table.downgrades.put(rpm, row.group(4));
                    }
                }
            });
            REPLACED.matcher(section)
                    .results()
                    .forEach(row -> table.going.add(Rpm.of(row.group(1), row.group(3), row.group(2))));
        }
        List<Rpm> going =
                table.going.stream().filter(installed::contains).distinct().toList();
        return new DnfTable(List.copyOf(table.coming), going, Map.copyOf(table.downgrades));
    }

    boolean isEmpty() {
        return coming.isEmpty() && going.isEmpty();
    }

    DnfTable plus(List<Rpm> alsoComing, List<Rpm> alsoGoing) {
        return new DnfTable(
                Stream.concat(coming.stream(), alsoComing.stream()).toList(),
                Stream.concat(going.stream(), alsoGoing.stream()).distinct().toList(),
                downgrades);
    }

    List<Rpm> appliedTo(List<Rpm> installed) {
        return Stream.concat(installed.stream().filter(rpm -> !going.contains(rpm)), coming.stream())
                .toList();
    }

    /** As in Ansible's {@code results}. */
    List<String> results(boolean onlyDownloaded) {
        return Stream.concat(
                        coming.stream().map(rpm -> (onlyDownloaded ? "Downloaded: " : "Installed: ") + rpm),
                        going.stream().map(rpm -> "Removed: " + rpm))
                .toList();
    }
}
