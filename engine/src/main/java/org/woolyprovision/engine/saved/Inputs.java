package org.woolyprovision.engine.saved;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.woolyprovision.engine.input.InputLog;
import org.woolyprovision.engine.yaml.SourceText;

/** The digest of each file that a plan was made from. The program's own go by name, wherever it is installed. */
public record Inputs(SortedMap<String, String> digests) {
    private static final String BUNDLED = "bundled:";

    public static Inputs of(InputLog log, Path bundled) {
        SortedMap<String, String> digests = new TreeMap<>();
        log.digests()
                .forEach((path, digest) -> digests.put(
                        path.startsWith(bundled) ? BUNDLED + bundled.relativize(path) : path.toString(), digest));
        return new Inputs(digests);
    }

    /** The pipes and devices among them, which a later run cannot read again. */
    public List<String> streams() {
        return digests.entrySet().stream()
                .filter(input -> input.getValue().equals(InputLog.STREAM))
                .map(Map.Entry::getKey)
                .filter(name -> !name.equals("/dev/null"))
                .toList();
    }

    /** Reads every file again. */
    public List<Difference> changed(Path bundled) {
        return digests.entrySet().stream()
                .filter(input -> !input.getValue().equals(InputLog.STREAM))
                .<Difference>mapMulti((input, differences) -> {
                    String name = input.getKey();
                    String now = InputLog.digest(
                            name.startsWith(BUNDLED)
                                    ? bundled.resolve(name.substring(BUNDLED.length()))
                                    : Path.of(name));
                    if (!now.equals(input.getValue())) {
                        differences.accept(difference(
                                name,
                                switch (now) {
                                    case InputLog.MISSING -> "is gone";
                                    case InputLog.UNREADABLE -> "cannot be read";
                                    default -> "has changed";
                                }));
                    }
                })
                .toList();
    }

    /** The files that loading the site reads now and did not then, such as a new one in {@code group_vars}. */
    public List<Difference> addedIn(Inputs later) {
        return later.digests.keySet().stream()
                .filter(name -> !digests.containsKey(name))
                .map(name -> difference(name, "is new"))
                .toList();
    }

    private static Difference difference(String name, String how) {
        return new Difference(
                List.of(), (name.startsWith(BUNDLED) ? name : SourceText.nameOf(Path.of(name))) + " " + how);
    }
}
