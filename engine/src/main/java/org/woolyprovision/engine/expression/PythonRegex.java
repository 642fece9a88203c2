package org.woolyprovision.engine.expression;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;

/** A regular expression in Python's dialect, compiled for Java. */
record PythonRegex(Pattern pattern, Map<String, Integer> groupNumbers) {

    /** From the arguments {@code pattern}, {@code ignorecase} and {@code multiline}. */
    static PythonRegex of(Call call) {
        RegexTranslator translator = new RegexTranslator(call.string("pattern"), call.flag("multiline"));
        int flags = Pattern.UNIX_LINES
                | Pattern.UNICODE_CHARACTER_CLASS
                | (call.flag("ignorecase") ? Pattern.CASE_INSENSITIVE : 0)
                | (call.flag("multiline") ? Pattern.MULTILINE : 0);
        try {
            return new PythonRegex(Pattern.compile(translator.translate(), flags), translator.groupNumbers());
        } catch (PatternSyntaxException e) {
            throw RegexTranslator.bad(e.getDescription().toLowerCase(Locale.ROOT));
        }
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
