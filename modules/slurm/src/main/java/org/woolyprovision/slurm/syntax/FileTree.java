package org.woolyprovision.slurm.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.slurm.version.SlurmVersion;

/** A main file and all that it includes, with the lines in the order in which Slurm reads them. */
public final class FileTree {
    private static final int DEEPEST = 32;
    private static final int MOST_FILES = 10_000;
    private static final int MOST_LINES = 1_000_000;

    private final Grammar grammar;
    private final ConfSource source;
    private final List<ConfFile> files = new ArrayList<>();
    private final List<Statement> statements = new ArrayList<>();
    private final Map<String, ConfFile> byPath = new HashMap<>();
    private int lines;
    private Optional<String> clusterName = Optional.empty();

    private FileTree(Grammar grammar, ConfSource source) {
        this.grammar = grammar;
        this.source = source;
    }

    /** Reads the files, and refuses the first line that Slurm's parser would. */
    public static FileTree load(Grammar grammar, String path, ConfSource source) {
        byte[] content = source.read(path)
                .orElseThrow(() -> new InputException(
                        path + " does not exist", "give the path of the file that Slurm reads; slurm_facts finds it"));
        return parse(grammar, path, content, source);
    }

    /** As {@link #load}, for a main file that may be missing. */
    public static FileTree loadOrEmpty(Grammar grammar, String path, ConfSource source) {
        return parse(grammar, path, source.read(path).orElse(new byte[0]), source);
    }

    private static FileTree parse(Grammar grammar, String path, byte[] content, ConfSource source) {
        FileTree tree = new FileTree(grammar, source);
        tree.walk(ConfFile.parse(path, content), new ArrayDeque<>());
        return tree;
    }

    /** The folder of a file, with the final slash. */
    public static String folderOf(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    public ConfFile main() {
        return files.get(0);
    }

    public List<ConfFile> files() {
        return Collections.unmodifiableList(files);
    }

    /** The lines that hold entries. */
    public List<Statement> statements() {
        return Collections.unmodifiableList(statements);
    }

    public ConfSource source() {
        return source;
    }

    /** The tree as Slurm would read it if these files had these contents. */
    public FileTree reread(Map<String, byte[]> contents) {
        return contents.isEmpty()
                ? this
                : load(grammar, main().path(), new ConfSource() {
                    @Override
                    public Optional<byte[]> read(String path) {
                        return Optional.ofNullable(contents.get(path)).or(() -> source.read(path));
                    }

                    @Override
                    public Optional<SlurmVersion> version() {
                        return source.version();
                    }
                });
    }

    private void walk(ConfFile file, Deque<String> open) {
        files.add(file);
        boolean first = byPath.put(file.path(), file) == null;
        lines += file.statements().size();
        open.push(file.path());
        for (Statement statement : file.statements()) {
            if (first) {
                grammar.check(statement, source);
            }
            Line line = statement.line();
            if (line.startsWith("ClusterName")) {
                clusterName = Optional.of(line.subject().toLowerCase(Locale.ROOT));
            }
            if (!line.entries().isEmpty()) {
                statements.add(statement);
            }
            line.include().ifPresent(target -> walk(included(statement, target, open), open));
        }
        open.pop();
    }

    private ConfFile included(Statement statement, String target, Deque<String> open) {
        if (target.indexOf('\0') >= 0) {
            throw statement.refuse("the name holds a NUL character, so the file is damaged", "write the line anew");
        }
        String path = resolve(statement, target);
        if (open.contains(path) || open.size() >= DEEPEST) {
            throw statement.refuse(
                    path + " includes itself, or lies more than " + DEEPEST + " includes deep", "remove this Include");
        }
        if (files.size() >= MOST_FILES || lines > MOST_LINES) {
            throw statement.refuse(
                    "more than " + MOST_FILES + " files or " + MOST_LINES + " lines are included",
                    "include each file once");
        }
        ConfFile known = byPath.get(path);
        if (known != null) {
            return known;
        }
        byte[] content = source.read(path)
                .orElseThrow(() -> statement.refuse(
                        "the included file " + path + " does not exist",
                        "create it or correct the name; Include takes no wildcard"));
        return ConfFile.parse(path, content);
    }

    private String resolve(Statement statement, String target) {
        if (target.replace("%c", "").contains("%") || (target.contains("%c") && clusterName.isEmpty())) {
            throw statement.refuse(
                    "Slurm cannot expand the % in this Include", "use only %c, and set ClusterName above this line");
        }
        String name = target.replace("%c", clusterName.orElse(""));
        if (name.startsWith("/")) {
            return name;
        }
        String mainFolder = folderOf(main().path());
        String ownFolder = folderOf(statement.path());
        if (ownFolder.equals(mainFolder)) {
            return mainFolder + name;
        }
        SlurmVersion version = source.version()
                .orElseThrow(() -> statement.refuse(
                        "the file that this Include names depends on Slurm's version, and no Slurm is here to ask",
                        "set slurm_version"));
        return (version.includesFromMainFolder() ? mainFolder : ownFolder) + name;
    }
}
