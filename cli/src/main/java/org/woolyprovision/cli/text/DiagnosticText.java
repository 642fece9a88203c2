package org.woolyprovision.cli.text;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.SafeText;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.SourceRange;

/** Errors and warnings in the form that compilers use. */
public final class DiagnosticText {
    /** Of a longer source line, only this many characters around the place are shown. */
    private static final int LONGEST_SOURCE = 160;

    private static final int LEAD_IN = 40;

    private DiagnosticText() {}

    public static List<Line> errors(List<Diagnostic> diagnostics) {
        List<Line> lines = new ArrayList<>();
        for (Diagnostic diagnostic : new LinkedHashSet<>(diagnostics)) {
            if (!lines.isEmpty()) {
                lines.add(Line.EMPTY);
            }
            lines.addAll(error(diagnostic));
        }
        return lines;
    }

    public static List<Line> warning(String text) {
        Line label = Line.of(Style.WARNING, "warning").then(": ");
        return label.thenHanging(label.width(), text);
    }

    static List<Line> error(Diagnostic diagnostic) {
        Line label = Line.of(Style.ERROR, "error").then(": ");
        List<Line> lines = new ArrayList<>(label.thenHanging(label.width(), diagnostic.summary()));
        int digits = diagnostic
                .source()
                .map(range -> Integer.toString(range.line()).length())
                .orElse(0);
        String gutter = " ".repeat(Math.max(2, digits));
        diagnostic.source().ifPresent(range -> {
            lines.add(Line.of(Style.NOTE, gutter + "--> ").then(range.toString()));
            if (!range.text().isBlank()) {
                lines.addAll(excerpt(range, gutter));
            }
        });
        Line equals = Line.of(Style.NOTE, gutter + " = ");
        diagnostic.remedy().ifPresent(remedy -> lines.addAll(equals.thenHanging(equals.width(), remedy)));
        return lines;
    }

    private static List<Line> excerpt(SourceRange range, String gutter) {
        int[] text = range.text().stripTrailing().codePoints().toArray();
        int start = Math.min(text.length, Math.max(0, range.column() - 1));
        int from = text.length <= LONGEST_SOURCE ? 0 : Math.max(0, start - LEAD_IN);
        int to = Math.min(text.length, from + LONGEST_SOURCE);
        int end = start + Math.min(to - start, Math.max(0, range.length()));
        String before = (from > 0 ? "..." : "") + shown(text, from, start);
        String marked = shown(text, start, end);
        String after = shown(text, end, to) + (to < text.length ? "..." : "");
        String number = Integer.toString(range.line());
        return List.of(
                Line.of(Style.NOTE, gutter + " |"),
                Line.of(Style.NOTE, gutter.substring(number.length()) + number + " | ")
                        .then(before + marked + after),
                Line.of(Style.NOTE, gutter + " | ")
                        .then(" ".repeat(SafeText.width(before)))
                        .then(Style.ERROR, "^".repeat(Math.max(1, SafeText.width(marked)))));
    }

    private static String shown(int[] text, int from, int to) {
        return SafeText.escape(new String(text, from, to - from)).replace("\t", "    ");
    }
}
