package org.woolyprovision.engine.expression;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;

/** A regular expression in Python's dialect, compiled for Java. */
public record PythonRegex(Pattern pattern, Map<String, Integer> groupNumbers) {
    private static final Pattern REPLACEMENT_ESCAPE =
            Pattern.compile("(?s)\\\\(?:g<(\\w+)>|(0[0-7]{0,2}|[0-3][0-7]{2})|([1-9]\\d?)|(.?))");

    /** Throws an {@link InputException} if {@code python} is wrong or not supported. */
    public static PythonRegex of(String python) {
        return of(python, false, false);
    }

    /** From the arguments {@code pattern} or {@code regex}, {@code ignorecase} and {@code multiline}. */
    static PythonRegex of(Call call) {
        return of(
                call.string(call.has("regex") ? "regex" : "pattern"), call.flag("ignorecase"), call.flag("multiline"));
    }

    private static PythonRegex of(String python, boolean ignoreCase, boolean multiline) {
        RegexTranslator translator = new RegexTranslator(python, multiline);
        int flags = Pattern.UNIX_LINES
                | Pattern.UNICODE_CHARACTER_CLASS
                | (ignoreCase ? Pattern.CASE_INSENSITIVE : 0)
                | (multiline ? Pattern.MULTILINE : 0);
        try {
            return new PythonRegex(Pattern.compile(translator.translate(), flags), translator.groupNumbers());
        } catch (PatternSyntaxException e) {
            throw RegexTranslator.bad(e.getDescription().toLowerCase(Locale.ROOT));
        }
    }

    /** Its searches throw an {@link InputException} rather than run without end. */
    public Matcher matcher(String text) {
        return pattern.matcher(new MeteredText(text));
    }

    /** {@code replacement} with its escapes read and its group references filled in from {@code match}. */
    public String expand(String replacement, Matcher match) {
        return REPLACEMENT_ESCAPE.matcher(replacement).replaceAll(escape -> {
            String group = escape.group(1) != null ? escape.group(1) : escape.group(3);
            String text =
                    group != null ? Objects.requireNonNullElse(group(match, group), "") : character(escape.group());
            return Matcher.quoteReplacement(text);
        });
    }

    private static String character(String escape) {
        if (escape.length() == 1 || escape.matches("\\\\[A-Za-z&&[^abfnrtv]]")) {
            throw new InputException(
                    "bad escape " + escape + " in the replacement",
                    "write \\\\ for a backslash, and \\1 or \\g<name> for a group");
        }
        return escape.matches("\\\\['\"\n]") ? escape : Literals.unescape(escape);
    }

    /** What a group matched, by its name or number; null if it took no part. */
    @Nullable
    String group(Matcher match, String reference) {
        int number =
                reference.matches("\\d{1,4}") ? Integer.parseInt(reference) : groupNumbers.getOrDefault(reference, -1);
        if (number < 0 || number > match.groupCount()) {
            throw new InputException(
                    "the regular expression has no group " + reference, "put parentheses round the part that you want");
        }
        return match.group(number);
    }
}
