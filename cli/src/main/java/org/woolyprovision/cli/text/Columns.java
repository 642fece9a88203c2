package org.woolyprovision.cli.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Style;

/** Rows whose cells line up. */
public final class Columns {
    private final List<List<Cell>> rows = new ArrayList<>();

    public record Cell(Style style, String text) {
        public static Cell of(String text) {
            return new Cell(Style.PLAIN, text.isEmpty() ? "-" : text);
        }

        private int width() {
            return Line.of(text).width();
        }
    }

    public Columns(List<String> headings) {
        add(headings.stream().map(text -> new Cell(Style.HEADING, text)).toList());
    }

    public void add(List<Cell> row) {
        rows.add(row);
    }

    public List<Line> lines() {
        int[] widths = IntStream.range(0, rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).width())
                        .max()
                        .orElse(0))
                .toArray();
        return rows.stream()
                .map(row -> {
                    Line line = Line.EMPTY;
                    int last = row.size() - (row.get(row.size() - 1).text().isEmpty() ? 2 : 1);
                    for (int i = 0; i <= last; i++) {
                        line = line.then(row.get(i).style(), row.get(i).text())
                                .then(
                                        i == last
                                                ? ""
                                                : " "
                                                        .repeat(widths[i]
                                                                - row.get(i).width()
                                                                + 2));
                    }
                    return line;
                })
                .toList();
    }
}
