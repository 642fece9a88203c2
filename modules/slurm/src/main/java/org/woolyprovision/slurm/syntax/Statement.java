package org.woolyprovision.slurm.syntax;

import java.util.Locale;
import java.util.function.Supplier;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;

/** A line in its place; {@code row} counts from 1. */
public record Statement(String path, int row, Line line) {

    public String place() {
        return path + ":" + row;
    }

    /** Whether this starts in the row after another's last. */
    public boolean follows(Statement other) {
        String raw = other.line.raw();
        int next = other.row;
        for (int start = 0; start < raw.length(); start = LineText.nextRow(raw, start)) {
            next++;
        }
        return row == next && path.equals(other.path);
    }

    public InputException refuse(String summary, String remedy) {
        return refuse(0, 1, Diagnostic.of(summary).withRemedy(remedy));
    }

    public InputException refuse(Entry entry, Diagnostic problem) {
        return refuse(entry.start(), entry.end() - entry.start(), problem);
    }

    /** Reads something from this line, and gives any problem the line as its place. */
    public <T> T reading(Supplier<T> reader) {
        try {
            return reader.get();
        } catch (InputException e) {
            throw refuse(0, 1, e.diagnostics().get(0));
        }
    }

    InputException refuse(int offset, int length, Diagnostic problem) {
        String raw = line.raw();
        int place = new LineText(raw).placeOf(offset);
        int rowStart = raw.lastIndexOf('\n', place - 1) + 1;
        int rowsBefore =
                (int) raw.chars().limit(rowStart).filter(next -> next == '\n').count();
        String text = raw.substring(rowStart, LineText.nextRow(raw, rowStart)).stripTrailing();
        int column = place - rowStart;
        SourceRange range = new SourceRange(
                path, row + rowsBefore, column + 1, Math.max(1, Math.min(length, text.length() - column)), text);
        // AccountingStoragePass and JobCompPass may hold a password.
        return new InputException(
                problem.orAt(raw.toLowerCase(Locale.ROOT).contains("pass") ? range.withoutText() : range));
    }
}
