package org.woolyprovision.core.file;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import org.woolyprovision.engine.expression.PythonRegex;

/** A regular expression in Python's dialect, for {@link ByteText}. */
record LinePattern(String written, PythonRegex regex) {

    static LinePattern parse(String text) {
        return new LinePattern(text, Regexes.compile(ByteText.of(text)));
    }

    boolean is(String word) {
        return written.equals(word);
    }

    boolean spansLines() {
        return written.matches("(?s)\\(\\?[a-z]*m[a-z]*\\).*");
    }

    boolean occursIn(String text) {
        return find(text).isPresent();
    }

    /** {@code template} with its group references filled in from the first match in {@code text}. */
    String expand(String template, String text) {
        return regex.expand(template, find(text).orElseThrow());
    }

    /** The text before the first match, and the match. */
    List<String> upToMatch(String text) {
        Matcher match = find(text).orElseThrow();
        return List.of(text.substring(0, match.start()), match.group());
    }

    private Optional<Matcher> find(String text) {
        return Regexes.guarded(() -> Optional.of(regex.matcher(text)).filter(Matcher::find));
    }
}
