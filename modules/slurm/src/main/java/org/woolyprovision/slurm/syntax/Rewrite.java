package org.woolyprovision.slurm.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Collects changes to the lines of a tree, and makes them in one pass. */
public final class Rewrite {
    private final FileTree tree;
    private final Map<Statement, List<Line>> replacements = new HashMap<>();
    private final Map<Statement, List<Line>> insertions = new HashMap<>();
    private final List<Line> appended = new ArrayList<>();

    public Rewrite(FileTree tree) {
        this.tree = tree;
    }

    public void replace(Statement statement, List<Line> lines) {
        replacements.put(statement, lines);
    }

    /** Deletes a line, and keeps its comments. */
    public void delete(Statement statement) {
        replace(statement, statement.line().comments());
    }

    /** Adds a line after another, or else at the end of the main file. */
    public void insert(Optional<Statement> after, Line line) {
        after.map(statement -> insertions.computeIfAbsent(statement, key -> new ArrayList<>()))
                .orElse(appended)
                .add(line);
    }

    /** The new content of each file that changes, by path. */
    public Map<String, byte[]> contents() {
        Map<String, byte[]> contents = new LinkedHashMap<>();
        for (ConfFile file : new LinkedHashSet<>(tree.files())) {
            List<Line> lines = new ArrayList<>();
            for (Statement statement : file.statements()) {
                lines.addAll(replacements.getOrDefault(statement, List.of(statement.line())));
                insertions.getOrDefault(statement, List.of()).forEach(line -> lines.add(file.adopt(line)));
            }
            if (file.equals(tree.main())) {
                appended.forEach(line -> lines.add(file.adopt(line)));
            }
            if (!rawOf(lines.stream()).equals(rawOf(file.statements().stream().map(Statement::line)))) {
                contents.put(file.path(), file.render(lines));
            }
        }
        return contents;
    }

    private static List<String> rawOf(Stream<Line> lines) {
        return lines.map(Line::raw).toList();
    }
}
