package org.woolyprovision.core.file;

import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.woolyprovision.core.file.TextFile.State;
import org.woolyprovision.engine.module.Alias;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Included;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("lineinfile")
@Doc("Keeps one line in a file, or keeps lines out of it. Every other byte stays as it is.")
public final class LineInFile implements TaskModule<LineInFile.Args> {

    record Args(
            @Doc(Edit.PATH) @Alias({"dest", "destfile", "name"})
            HostPath path,

            @Doc("Whether the line should be there.") @Default("present")
            State state,

            @Doc("The line.") @Alias("value") Optional<String> line,

            @Doc("Finds the line to replace (the last), or those to remove.") @Alias("regex")
            Optional<LinePattern> regexp,

            @Doc("The same as `regexp`, but plain text.") Optional<String> searchString,

            @Doc("Whether `\\1` in `line` is a group of `regexp`; no match, no change.") @Default("false")
            boolean backrefs,

            @Doc("A new line goes after the last match of this, or at `EOF`.")
            Optional<LinePattern> insertafter,

            @Doc("A new line goes before the last match of this, or at `BOF`.")
            Optional<LinePattern> insertbefore,

            @Doc("Whether the first match counts, and not the last.") @Default("false")
            boolean firstmatch,

            @Doc(TextFile.CREATE) @Default("false") boolean create,
            @Included Edit edit) {
        Args {
            if (insertafter.isPresent() && insertbefore.isPresent()) {
                throw new IllegalArgumentException("give only one of \"insertafter\" and \"insertbefore\"");
            }
            if (regexp.isPresent() && searchString.isPresent()) {
                throw new IllegalArgumentException("give only one of \"regexp\" and \"search_string\"");
            }
            if (state == State.PRESENT && backrefs && regexp.isEmpty()) {
                throw new IllegalArgumentException("\"backrefs\" needs \"regexp\"");
            }
            if (line.isEmpty() && (state == State.PRESENT || (regexp.isEmpty() && searchString.isEmpty()))) {
                throw new IllegalArgumentException("\"line\" is needed");
            }
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        return Edit.refusal(args.path(), args.create() || args.state() == State.ABSENT, TextFile.IF_MISSING, host)
                .orElseGet(() -> edit(args, TextFile.read(args.path(), host), host));
    }

    private static Outcome edit(Args args, TextFile file, HostView host) {
        Result result = Result.OK.with("backup", "");
        if (args.regexp().map(LinePattern::written).or(args::searchString).equals(Optional.of(""))) {
            result = result.warning(List.of("an empty pattern matches every line; write \"^\" if that is meant"));
        }
        if (args.state() == State.PRESENT) {

            String summary = keep(args, file.lines());
            return file.exists() || !summary.isEmpty()
                    ? args.edit().save(args.path(), file.lines().content(), result, summary, "backup", host)
                    : Outcome.of(result.with("msg", ""));
        }
        if (!file.exists()) {
            return Outcome.of(result.with("msg", "file not present"));
        }
        int found = remove(args, file.lines());
        return args.edit()
                .save(
                        args.path(),
                        file.lines().content(),
                        result.with("found", (long) found),
                        found + " line(s) removed",
                        "backup",
                        host);
    }

    private static Optional<IntPredicate> search(Args args, TextLines lines) {
        return args.regexp()
                .<IntPredicate>map(pattern -> index -> pattern.occursIn(lines.get(index)))
                .or(() -> args.searchString()
                        .map(ByteText::of)
                        .map(text -> index -> lines.get(index).contains(text)));
    }

    private static int remove(Args args, TextLines lines) {
        String line = ByteText.of(args.line().orElse(""));
        List<Integer> found =
                lines.find(search(args, lines).orElse(index -> lines.bare(index).equals(line)));
        for (int i = found.size() - 1; i >= 0; i--) {
            lines.replace(found.get(i), found.get(i) + 1, "");
        }
        return found.size();
    }

    private static String keep(Args args, TextLines lines) {
        String line = ByteText.of(args.line().orElseThrow());
        Optional<Integer> match = search(args, lines).flatMap(test -> pick(lines.find(test), args.firstmatch()));
        if (match.isPresent()) {
            int index = match.get();
            String text = args.backrefs() ? args.regexp().orElseThrow().expand(line, lines.get(index)) : line;
            lines.replace(index, index + 1, text.endsWith("\n") ? text : text + "\n");
            return "line replaced";
        }
        Optional<Integer> anchor = args.insertafter()
                .filter(pattern -> !pattern.is("EOF"))
                .or(args::insertbefore)
                .filter(pattern -> !pattern.is("BOF") && !pattern.is(""))
                .map(pattern ->
                        lines.find(index -> !lines.bare(index).equals(line) && pattern.occursIn(lines.get(index))))
                .flatMap(found -> pick(found, args.firstmatch()));
        // With firstmatch, Ansible looks for the line itself only as far as the place where it would go.
        int reach = anchor.filter(index -> args.firstmatch())
                .map(index -> args.insertafter().isPresent() ? index + 1 : index)
                .orElse(lines.size());
        Optional<Integer> same =
                pick(lines.find(index -> index <= reach && lines.bare(index).equals(line)), false);
        if (same.isPresent()) {
            lines.replace(same.get(), same.get() + 1, line + "\n");
            return "line replaced";
        }
        if (args.backrefs()) {
            return "";
        }
        boolean first = args.insertafter()
                .or(args::insertbefore)
                .filter(pattern -> pattern.is("BOF"))
                .isPresent();
        int place = anchor.map(index -> args.insertafter().isPresent() ? index + 1 : index)
                .orElse(lines.size());
        lines.insert(first ? 0 : place, line + "\n");
        return "line added";
    }

    private static Optional<Integer> pick(List<Integer> found, boolean first) {
        return found.stream().reduce((earlier, later) -> first ? earlier : later);
    }
}
