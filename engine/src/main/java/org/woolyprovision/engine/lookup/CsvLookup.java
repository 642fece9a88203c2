package org.woolyprovision.engine.lookup;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A field of the first row of a table that has a given key. */
final class CsvLookup {
    private CsvLookup() {}

    static List<@Nullable Object> find(LookupArguments given, LocalFiles files) {
        List<@Nullable Object> found = new ArrayList<>();
        LookupArguments question = given;
        for (String term : given.terms().isEmpty() ? List.of("") : given.texts()) {
            LookupArguments.Inline inline = LookupArguments.Inline.of(term);
            if (inline.rest().isEmpty()) {
                throw question.error("needs a key", "give the text of the row's first field");
            }
            question = question.with(inline.pairs());
            Object value = value(question, inline.rest(), files);
            if (value != null) {
                found.addAll(ListLookups.spread(List.of(value)));
            }
        }
        return found;
    }

    private static @Nullable Object value(LookupArguments question, String key, LocalFiles files) {
        String delimiter = question.option("delimiter", "TAB").replace("TAB", "\t");
        if (delimiter.length() != 1) {
            throw question.error("needs one character for \"delimiter\"", "write delimiter=',' or delimiter='TAB'");
        }
        String text = files.text(question.option("file", "ansible.csv"), question.option("encoding", "utf-8"));
        for (List<String> row : rows(text.replaceAll("\r\n?", "\n"), delimiter.charAt(0))) {
            if (field(question, row, "keycol", 0).equals(key)) {
                return field(question, row, "col", 1);
            }
        }
        return question.options().get("default");
    }

    private static String field(LookupArguments question, List<String> row, String option, int usual) {
        long column = question.whole(option, usual);
        if (column >= row.size() || column < -row.size()) {
            throw question.error(
                    "found a row with no column " + column,
                    "columns count from 0; check \"" + option + "\" and \"delimiter\"");
        }
        return row.get(Math.floorMod(column, row.size()));
    }

    /** As spreadsheets write them: a field in double quotes may hold anything, and doubles a quote of its own. */
    private static List<List<String>> rows(String text, char delimiter) {
        String other = "[^\\n\\x{" + Integer.toHexString(delimiter) + "}]";
        Matcher field = Pattern.compile("(?s)(?:\"((?:[^\"]++|\"\")*+)\"?)?(" + other + "*+)(.?)")
                .matcher(text);
        List<List<String>> rows = new ArrayList<>();
        List<String> row = new ArrayList<>();
        while (field.find()) {
            boolean last = !field.group(3).equals(String.valueOf(delimiter));
            if (last && row.isEmpty() && field.group().equals(field.group(3))) {
                continue;
            }
            row.add(Objects.requireNonNullElse(field.group(1), "").replace("\"\"", "\"") + field.group(2));
            if (last) {
                rows.add(row);
                row = new ArrayList<>();
            }
        }
        return rows;
    }
}
