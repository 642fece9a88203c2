package org.woolyprovision.engine.lookup;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Expression;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.Values;

/** Numbers as text, from {@code [start-]end[/stride][:format]} or from options. */
final class SequenceLookup {
    private static final Pattern SHORT = Pattern.compile("(?:(\\d+)-)?(\\d+)(?:/(\\d+))?(?::(.+))?");
    private static final List<String> SHORT_PARTS = List.of("start", "end", "stride", "format");
    private static final long MOST = 1_000_000;
    private static final Expression FORMATTED =
            Expression.parse("format % number", new SourceRange("the format of a sequence", 1, 1, 1, ""));

    private SequenceLookup() {}

    static List<String> find(LookupArguments question) {
        List<String> terms =
                question.terms().isEmpty() && !question.options().isEmpty() ? List.of("") : question.texts();
        return terms.stream()
                .flatMap(term -> numbers(question.with(options(question, term))).stream())
                .toList();
    }

    private static Map<String, String> options(LookupArguments question, String term) {
        Matcher parts = SHORT.matcher(term);
        if (!parts.matches()) {
            LookupArguments.Inline inline = LookupArguments.Inline.of(term);
            if (!inline.rest().isEmpty()) {
                throw question.error(
                        "cannot read its term", "write start=1 end=9 stride=2 format=n%02d, or 1-9/2:n%02d");
            }
            return inline.pairs();
        }
        Map<String, String> options = new HashMap<>();
        for (int group = 1; group <= SHORT_PARTS.size(); group++) {
            if (parts.group(group) != null) {
                options.put(SHORT_PARTS.get(group - 1), parts.group(group));
            }
        }
        return options;
    }

    private static List<String> numbers(LookupArguments question) {
        boolean counted = question.options().get("count") != null;
        if (counted == (question.options().get("end") != null)) {
            throw question.error("needs either \"end\" or \"count\"", "give one of the two");
        }
        long start = question.whole("start", 1);
        long stride = question.whole("stride", 1);
        long count = question.whole("count", 0);
        if (stride == 0 || (counted && count == 0)) {
            return List.of();
        }
        // Ansible's own sum, which for a negative stride gives more than "count" numbers.
        long end = counted ? start + count * stride - 1 : question.whole("end", 0);
        if (stride > 0 ? end < start : end > start) {
            throw question.error(
                    "never gets from its start to its end",
                    "make the stride " + (stride > 0 ? "negative" : "positive"));
        }
        String format = question.option("format", "%d");
        if (format.chars().filter(character -> character == '%').count() != 1) {
            throw question.error("needs one % in its format", "write, for example, node%02d");
        }
        if (Math.max(((double) end - (double) start) / (double) stride, (double) count) >= MOST) {
            throw question.error("would give more than " + MOST + " numbers", "shorten the sequence");
        }
        List<String> numbers = new ArrayList<>();
        for (long index = 0; index <= (end - start) / stride; index++) {
            numbers.add(Values.text(
                    FORMATTED.evaluate(Scope.of(Map.of("format", format, "number", start + index * stride)))));
        }
        return numbers;
    }
}
