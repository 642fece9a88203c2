package org.woolyprovision.slurm.syntax;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.text.Resource;
import org.woolyprovision.slurm.version.SlurmVersion;

/** A kind of line, and the keys that it may hold after the one that opens it. */
public enum Section {
    CLUSTER(""),
    NODE("NodeName"),
    PARTITION("PartitionName"),
    NODE_SET("NodeSet"),
    DOWN_NODES("DownNodes"),
    FRONTEND("FrontendName"),
    GRES("");

    private static final List<Section> ALL = List.of(values());
    private static final Map<String, Map<String, Key>> KEYS = readKeys();

    private final String opener;

    Section(String opener) {
        this.opener = opener;
    }

    /** The kind of {@code slurm.conf} line that starts with this key. */
    public static Section openedBy(String key) {
        for (Section section : ALL) {
            if (section.opener.equalsIgnoreCase(key)) {
                return section;
            }
        }
        return CLUSTER;
    }

    /** A key that an edit is to write. It must be known for sure, since one wrong key stops every Slurm command. */
    public Key keyToWrite(String name, ConfSource source) {
        Key key = key(name);
        key.problemOn(source).ifPresent(problem -> {
            throw new InputException(problem);
        });
        return key;
    }

    public Key key(String name) {
        return find(name).orElseThrow(() -> new InputException(unknown(name, "see \"man slurm.conf\" for the keys")));
    }

    public Optional<Key> find(String name) {
        return Optional.ofNullable(keys().get(name.toLowerCase(Locale.ROOT)));
    }

    /** Refuses an entry that Slurm would. A Slurm that is newer than our table may know keys that we do not. */
    void check(Statement statement, Entry entry, ConfSource source) {
        Optional<Key> key = find(entry.key());
        Optional<Diagnostic> problem =
                key.flatMap(known -> known.problemOn(source).or(() -> known.problemWith(entry.value())));
        if (key.isEmpty()
                && source.version().filter(version -> version.isAtLeast(25, 5)).isEmpty()) {
            problem =
                    Optional.of(unknown(entry.key(), "remove it; or set slurm_version, if Slurm is newer than 24.11"));
        }
        if (problem.isPresent()) {
            throw statement.refuse(entry, problem.get());
        }
    }

    private Diagnostic unknown(String name, String remedy) {
        String where = this == GRES ? "in gres.conf" : this == CLUSTER ? "in slurm.conf" : "on a " + opener + " line";
        return Diagnostic.of("Slurm has no key \"" + name + "\" " + where)
                .suggesting(name, keys().values().stream().map(Key::name).toList(), remedy);
    }

    private Map<String, Key> keys() {
        return KEYS.getOrDefault(name(), Map.of());
    }

    private static Map<String, Map<String, Key>> readKeys() {
        Map<String, Map<String, Key>> keys = new HashMap<>();
        Resource.text(Section.class, "keys.txt")
                .lines()
                .filter(row -> !row.startsWith("#"))
                .map(row -> row.split(" "))
                .forEach(cells -> keys.computeIfAbsent(cells[0].toUpperCase(Locale.ROOT), name -> new HashMap<>())
                        .put(cells[1].toLowerCase(Locale.ROOT), keyOf(cells)));

        return keys;
    }

    private static Key keyOf(String[] cells) {
        return new Key(
                cells[1],
                Key.Kind.valueOf(cells[2].toUpperCase(Locale.ROOT)),
                cells.length > 3 ? SlurmVersion.find(cells[3]) : Optional.empty(),
                cells.length > 4 ? SlurmVersion.find(cells[4]) : Optional.empty());
    }
}
