package org.woolyprovision.core.file;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.module.Alias;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Included;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

@Named("find")
@Doc(
        "Reports the files in some folders that pass all its tests, as `files`: by name, a folder's files before its folders.")
public final class Find implements TaskModule<Find.Args> {
    record Args(
            @Doc("The folders to look in.") @Alias({"name", "path"})
            List<WrittenPath> paths,

            @Doc("Whether to look in the folders below them too.") @Default("false")
            boolean recurse,

            @Doc("How many levels to look at, with `recurse`.")
            Optional<Integer> depth,

            @Doc("Whether names that start with a dot are reported.") @Default("false")
            boolean hidden,

            @Doc("Whether to go into links to folders.") @Default("false")
            boolean follow,

            @Doc("How many matches to stop at.") Optional<Integer> limit,

            @Doc("Whether to report each file's checksum.") @Default("false")
            boolean getChecksum,

            @Doc("Which checksum.") @Alias({"checksum", "checksum_algo"}) @Default("sha1")
            Digests.Algorithm checksumAlgorithm,

            @Included Criteria criteria) {
        Args {
            if (limit.filter(most -> most <= 0).isPresent()) {
                throw new IllegalArgumentException("\"limit\" must be 1 or more; leave it out to find all");
            }
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        Search search = new Search(args, host);
        args.paths().forEach(search::lookIn);
        return Outcome.of(search.result());
    }

    private static final class Search {
        private final Args args;
        private final HostView host;
        private final BiPredicate<HostPath, FileState> wanted;
        private final List<Map<String, @Nullable Object>> files = new ArrayList<>();
        private final Map<String, String> skipped = new LinkedHashMap<>();
        private final List<String> warnings = new ArrayList<>();
        private final Set<HostPath> above = new HashSet<>();
        private long examined;

        Search(Args args, HostView host) {
            this.args = args;
            this.host = host;
            this.wanted = args.criteria().on(host);
        }

        void lookIn(WrittenPath top) {
            try {
                if (top.place().filter(path -> Places.isFolder(path, host)).isEmpty()) {
                    throw new TaskFailure("'" + top.shown() + "' is not a directory");
                }
                above.clear();
                descend(top.path(), 1);
            } catch (TaskFailure e) {
                skipped.put(top.shown(), String.valueOf(e.getMessage()));
                warnings.add("find skipped " + top.shown() + ": " + e.getMessage());
            }
        }

        private void descend(HostPath folder, int depth) {
            HostPath real = host.resolve(folder);
            if (isFull() || !above.add(real)) {
                return;
            }
            Map<String, FileState> entries = entries(folder);
            examined += entries.size();
            if (args.depth().filter(most -> most != 0 && depth > most).isEmpty()) {
                Map<Boolean, List<String>> names = entries.keySet().stream()
                        .collect(Collectors.partitioningBy(name -> leadsToFolder(folder.resolve(name))));
                List<String> folders = names.getOrDefault(true, List.of());
                Stream.concat(names.getOrDefault(false, List.of()).stream(), folders.stream())
                        .filter(name -> args.hidden() || !name.startsWith("."))
                        .forEach(name -> consider(folder.resolve(name), Objects.requireNonNull(entries.get(name))));
                folders.stream()
                        .map(folder::resolve)
                        .filter(path -> args.recurse()
                                && (args.follow() || host.stat(path).kind() == Kind.DIRECTORY))
                        .forEach(path -> descend(path, depth + 1));
            }
            above.remove(real);
        }

        private Map<String, FileState> entries(HostPath folder) {
            try {
                return host.entries(folder);
            } catch (TaskFailure e) {
                skipped.put(folder.text(), String.valueOf(e.getMessage()));
                return Map.of();
            }
        }

        private boolean leadsToFolder(HostPath path) {
            try {
                return Places.isFolder(path, host);
            } catch (TaskFailure e) {
                // A link that cannot be followed is still a link to report.
                return false;
            }
        }

        private void consider(HostPath path, FileState state) {
            if (isFull() || !state.exists() || !wanted.test(path, state)) {
                return;
            }
            Map<String, @Nullable Object> values = StatValues.of(withoutDots(path), state);
            values.put("pw_name", StatValues.name(state.owner()).orElse(""));
            values.put("gr_name", StatValues.name(state.group()).orElse(""));
            if (args.getChecksum() && state.kind() == Kind.FILE) {
                Digests.of(path, args.checksumAlgorithm(), host)
                        .ifPresent(checksum -> values.put("checksum", checksum));
            }
            files.add(values);
        }

        private boolean isFull() {
            return args.limit().filter(most -> files.size() >= most).isPresent();
        }

        Result result() {
            String message = isFull() ? "Limit of matches reached" : "All paths examined";
            return Result.OK
                    .with("files", files)
                    .with("matched", (long) files.size())
                    .with("examined", examined)
                    .with("skipped_paths", skipped)
                    .with("msg", warnings.isEmpty() ? message : "Not all paths examined, check warnings for details")
                    .warning(warnings);
        }
    }

    /** With each {@code ..} taken out together with the name before it. */
    private static String withoutDots(HostPath path) {
        String text = path.text();
        String shorter = text.replaceFirst("(?<![^/])(?!\\.\\./)[^/]+/\\.\\./|(?<=^/)\\.\\./", "");
        return shorter.equals(text) ? text : withoutDots(new HostPath(shorter));
    }
}
