package org.woolyprovision.slurm.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.woolyprovision.engine.text.LosslessUtf8;
import org.woolyprovision.engine.text.Sha256;

/** One file as a list of lines that add up to its bytes, whether or not Slurm can read them. */
public final class ConfFile {
    private static final Memo<String, ConfFile> PARSED = new Memo<>(64);

    private final String path;
    private final List<Statement> statements;
    private final String lineEnding;

    private ConfFile(String path, String text) {
        this.path = path;
        List<Statement> found = new ArrayList<>();
        int row = 1;
        int start = 0;
        while (start < text.length()) {
            int firstRow = row;
            int end = start;
            boolean continued = true;
            while (continued && end < text.length()) {
                continued = LineText.continuation(text, end) >= 0;
                end = LineText.nextRow(text, end);
                row++;
            }
            found.add(new Statement(path, firstRow, new Line(text.substring(start, end))));
            start = end;
        }
        this.statements = List.copyOf(found);
        this.lineEnding = text.startsWith("\r\n", text.indexOf('\n') - 1) ? "\r\n" : "\n";
    }

    /** The same path and checksum give the same object, so identity is a key for anything worked out from it. */
    public static ConfFile parse(String path, byte[] content) {
        return PARSED.get(Sha256.hex(content) + path, () -> new ConfFile(path, LosslessUtf8.decode(content)));
    }

    public String path() {
        return path;
    }

    public List<Statement> statements() {
        return statements;
    }

    public byte[] bytes() {
        return LosslessUtf8.encode(
                statements.stream().map(statement -> statement.line().raw()).collect(Collectors.joining()));
    }

    /** The line that takes up this row. */
    public Statement at(int row) {
        return statements.stream()
                .filter(statement -> statement.row() <= row)
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    /** The file with one line's text changed, whether or not Slurm can read either. */
    public byte[] bytesWith(Statement changed, UnaryOperator<String> edit) {
        return LosslessUtf8.encode(statements.stream()
                .map(statement -> statement.equals(changed)
                        ? edit.apply(statement.line().raw())
                        : statement.line().raw())
                .collect(Collectors.joining()));
    }

    /** A line that may come from another file, with this one's line ending. */
    Line adopt(Line line) {
        return new Line(line.raw().replace("\r\n", "\n").replace("\n", lineEnding));
    }

    /** These lines in this file's place. A file that lacks a final newline goes on lacking it, if its end is kept. */
    byte[] render(List<Line> lines) {
        boolean open = !statements.isEmpty()
                && !statements.get(statements.size() - 1).line().raw().endsWith("\n");
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            // 22.05 and 24.11 read past the end of an Include that has no newline, into what earlier lines left there.
            boolean asWritten = i == lines.size() - 1
                    && ((open && (line.include().isEmpty() || line.hasComment()))
                            || line.raw().endsWith("\n"));
            text.append(asWritten ? line.raw() : line.closed(lineEnding));
        }
        return LosslessUtf8.encode(text.toString());
    }
}
