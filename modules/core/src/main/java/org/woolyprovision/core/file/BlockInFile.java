package org.woolyprovision.core.file;

import java.util.List;
import java.util.Optional;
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

@Named("blockinfile")
@Doc("Keeps some lines between two marker lines in a file. Every other byte stays as it is.")
public final class BlockInFile implements TaskModule<BlockInFile.Args> {

    record Args(
            @Doc(Edit.PATH) @Alias({"dest", "destfile", "name"})
            HostPath path,

            @Doc("Whether the block should be there.") @Default("present")
            State state,

            @Doc("The lines between the markers; none removes the block.") @Alias("content") @Default("''")
            String block,

            @Doc("The marker line.") @Default("'# {mark} ANSIBLE MANAGED BLOCK'")
            String marker,

            @Doc("What `{mark}` is in the first marker.") @Default("BEGIN")
            String markerBegin,

            @Doc("What `{mark}` is in the second marker.") @Default("END")
            String markerEnd,

            @Doc("A new block goes after the last match of this, or at `EOF`.")
            Optional<LinePattern> insertafter,

            @Doc("A new block goes before the last match of this, or at `BOF`.")
            Optional<LinePattern> insertbefore,

            @Doc("Whether an empty line comes before the block.") @Default("false")
            boolean prependNewline,

            @Doc("Whether an empty line comes after the block.") @Default("false")
            boolean appendNewline,

            @Doc(TextFile.CREATE) @Default("false") boolean create,
            @Included Edit edit) {
        Args {
            if (insertafter.isPresent() && insertbefore.isPresent()) {
                throw new IllegalArgumentException("give only one of \"insertafter\" and \"insertbefore\"");
            }
            String markers = marker + markerBegin + markerEnd;
            if (!marker.contains("{mark}") || markerBegin.equals(markerEnd) || markers.contains("\n")) {
                throw new IllegalArgumentException("the markers must be two different single lines, or the block"
                        + " cannot be found again; keep {mark} in \"marker\"");
            }
        }

        String markerLine(String mark) {
            return ByteText.of(marker.replace("{mark}", mark));
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        return Edit.refusal(args.path(), args.create(), TextFile.IF_MISSING, host)
                .orElseGet(() -> edit(args, TextFile.read(args.path(), host), host));
    }

    private static Outcome edit(Args args, TextFile file, HostView host) {
        if (args.state() == State.ABSENT && !file.exists()) {
            return Outcome.of(Result.OK.with("msg", "File " + args.path() + " not present"));
        }
        String block = args.state() == State.PRESENT ? withMarkers(args) : "";
        put(args, block, file.lines());
        String summary = !file.exists() ? "File created" : block.isEmpty() ? "Block removed" : "Block inserted";
        return args.edit().save(args.path(), file.lines().content(), Result.OK, summary, "backup_file", host);
    }

    private static String withMarkers(Args args) {
        String body = ByteText.of(args.block().endsWith("\n") ? args.block() : args.block() + "\n");
        return args.block().isEmpty()
                ? ""
                : args.markerLine(args.markerBegin()) + "\n" + body + args.markerLine(args.markerEnd()) + "\n";
    }

    private static void put(Args args, String block, TextLines lines) {
        String opening = args.markerLine(args.markerBegin());
        String closing = args.markerLine(args.markerEnd());
        int begin = last(lines.find(index -> lines.bare(index).equals(opening)));
        int end = last(lines.find(index -> lines.bare(index).equals(closing)));
        boolean found = begin >= 0 && end >= 0;
        int from = found ? Math.min(begin, end) : place(args, lines);
        int to = found ? Math.max(begin, end) + 1 : from;
        boolean present = args.state() == State.PRESENT;
        boolean before = present
                && args.prependNewline()
                && from > 0
                && !lines.bare(from - 1).isEmpty();
        boolean after = present
                && args.appendNewline()
                && to < lines.size()
                && !lines.bare(to).isEmpty();
        lines.replace(from, to, (before ? "\n" : "") + block + (after ? "\n" : ""));
    }

    private static int place(Args args, TextLines lines) {
        boolean after = args.insertafter().isPresent();
        Optional<LinePattern> anchor =
                args.insertafter().filter(pattern -> !pattern.is("EOF")).or(args::insertbefore);
        if (anchor.isEmpty()) {
            return lines.size();
        }
        LinePattern pattern = anchor.get();
        if (!after && pattern.is("BOF")) {
            return 0;
        }
        int line = pattern.spansLines()
                ? lineOfMatch(pattern, after, lines.whole())
                : last(lines.find(index -> pattern.occursIn(lines.get(index))));
        return line < 0 ? lines.size() : Math.min(lines.size(), after ? line + 1 : line);
    }

    /** The line where the first match starts or ends, or -1. */
    private static int lineOfMatch(LinePattern pattern, boolean end, String text) {
        if (!pattern.occursIn(text)) {
            return -1;
        }
        String passed = String.join("", pattern.upToMatch(text).subList(0, end ? 2 : 1));
        return (int) passed.chars().filter(character -> character == '\n').count();
    }

    private static int last(List<Integer> found) {
        return found.isEmpty() ? -1 : found.get(found.size() - 1);
    }
}
