package org.woolyprovision.slurm.doctor;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.slurm.config.GresConf;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.syntax.ConfFile;
import org.woolyprovision.slurm.syntax.ConfSource;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.syntax.Grammar;
import org.woolyprovision.slurm.syntax.Statement;
import org.woolyprovision.slurm.version.SlurmVersion;

/**
 * A main file and its includes, read past their faults. Each fault is noted and mended in memory, so that the next shows.
 *
 * @param tree the mended files
 * @param originals the files as they are, by path
 * @param partial whether a mend has lost settings, so that others may only seem to be missing
 */
public record MendedTree(FileTree tree, Map<String, byte[]> originals, List<Fault> faults, boolean partial) {
    private static final int MOST_FAULTS = 50;
    private static final Pattern SUGGESTION = Pattern.compile("did you mean \"(\\w+)\"\\?");

    public enum Stage {
        SYNTAX,
        /** The line can be read, but not with the others. */
        MEANING
    }

    /** @param patches the mend, where that is also the remedy */
    public record Fault(Stage stage, Diagnostic problem, Place place, List<Fix.Patch> patches) {}

    /** A missing main file reads as empty. */
    public static MendedTree of(Grammar grammar, String path, ConfSource source) {
        return new Reader(source).read(grammar, path);
    }

    public boolean exists() {
        return originals.containsKey(tree.main().path());
    }

    /** The diffs of an edit; none if the editor refuses it. */
    public List<Fix.Patch> patches(Set<String> hosts, Function<FileTree, Map<String, byte[]>> edit) {
        return patches(tree, hosts, edit);
    }

    static List<Fix.Patch> patches(FileTree tree, Set<String> hosts, Function<FileTree, Map<String, byte[]>> edit) {
        try {
            return edit.apply(tree).entrySet().stream()
                    .map(file -> Fix.Patch.between(
                            file.getKey(),
                            hosts,
                            tree.source().read(file.getKey()).orElse(new byte[0]),
                            file.getValue()))
                    .toList();
        } catch (InputException e) {
            return List.of();
        }
    }

    private static final class Reader implements ConfSource {
        private final ConfSource source;
        private final Map<String, byte[]> originals = new LinkedHashMap<>();
        private final Map<String, Optional<byte[]>> contents = new HashMap<>();
        private final List<Fault> faults = new ArrayList<>();
        private boolean partial;

        Reader(ConfSource source) {
            this.source = source;
        }

        @Override
        public Optional<byte[]> read(String path) {
            return contents.computeIfAbsent(path, key -> {
                Optional<byte[]> content = source.read(path);
                content.ifPresent(bytes -> originals.put(path, bytes));
                return content;
            });
        }

        @Override
        public Optional<SlurmVersion> version() {
            return source.version();
        }

        MendedTree read(Grammar grammar, String path) {
            for (int round = 0; ; round++) {
                Stage stage = Stage.SYNTAX;
                try {
                    FileTree tree = FileTree.loadOrEmpty(grammar, path, this);
                    stage = Stage.MEANING;
                    Objects.requireNonNull(grammar == Grammar.SLURM_CONF ? SlurmConf.of(tree) : GresConf.of(tree));
                    return new MendedTree(tree, originals, faults, partial);
                } catch (InputException e) {
                    Diagnostic problem = e.diagnostics().get(0);
                    mend(stage, problem, problem.source().orElseThrow(() -> e));
                    if (round >= MOST_FAULTS) {
                        giveUpOn(path);
                    }
                }
            }
        }

        private void mend(Stage stage, Diagnostic problem, SourceRange range) {
            byte[] before = read(range.file()).orElseThrow();
            ConfFile file = ConfFile.parse(range.file(), before);
            Statement statement = file.at(range.line());
            String raw = statement.line().raw();
            String remedy = problem.remedy().orElse("");
            int start = raw.lines()
                            .limit(range.line() - statement.row())
                            .mapToInt(row -> row.length() + (raw.contains("\r") ? 2 : 1))
                            .sum()
                    + range.column()
                    - 1;
            Matcher suggestion = SUGGESTION.matcher(remedy);
            boolean laterEntry = stage == Stage.SYNTAX
                    && range.length() > 1
                    && start > 0
                    && !raw.substring(0, Math.min(start, raw.length())).isBlank();
            boolean isRemedy = raw.startsWith("\uFEFF") || suggestion.matches() || remedy.equals("remove it");
            // What a lost line had defined is missed by the lines that follow.
            boolean echo = partial && stage == Stage.MEANING;
            String mended;
            if (raw.startsWith("\uFEFF")) {
                mended = raw.substring(1);
            } else if (suggestion.matches()) {
                mended = raw.substring(0, start) + raw.substring(start).replaceFirst("[\\w.]+", suggestion.group(1));
            } else if (laterEntry) {
                mended = raw.substring(0, start).replaceFirst("[ \t]+$", "")
                        + raw.substring(Math.min(raw.length(), start + range.length()));
            } else {
                mended = raw.replaceAll("(?md)^", "#");
            }
            partial |= !isRemedy && !remedy.startsWith("remove it");
            byte[] after = file.bytesWith(statement, text -> mended);
            contents.put(range.file(), Optional.of(after));
            if (!echo) {
                faults.add(new Fault(
                        stage,
                        problem,
                        new Place(range.file(), range.line()),
                        isRemedy ? List.of(Fix.Patch.between(range.file(), Set.of(), before, after)) : List.of()));
            }
            if (raw.contains("\0")) {
                giveUpOn(range.file());
            }
        }

        private void giveUpOn(String path) {
            partial = true;
            contents.put(path, Optional.of(new byte[0]));
        }
    }
}
