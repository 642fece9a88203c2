package org.woolyprovision.core.file;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Expression;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.Values;

/** A regular expression in Python's dialect, for {@link ByteText}. The expression language does the matching. */
record LinePattern(String written) {
    private static final SourceRange HERE = new SourceRange("regexp", 1, 1, 0, "");
    private static final Expression SEARCH = Expression.parse("text is search(pattern)", HERE);
    private static final Expression REPLACE = Expression.parse("text | regex_replace(pattern, with, count=1)", HERE);

    /** Not a character of any {@link ByteText}. */
    private static final String FENCE = "\uE000";

    static LinePattern parse(String text) {
        LinePattern pattern = new LinePattern(text);
        try {
            pattern.occursIn("");
            return pattern;
        } catch (InputException e) {
            throw new IllegalArgumentException(e.diagnostics().get(0).summary(), e);
        }
    }

    boolean is(String word) {
        return written.equals(word);
    }

    boolean spansLines() {
        return written.matches("(?s)\\(\\?[a-z]*m[a-z]*\\).*");
    }

    boolean occursIn(String text) {
        return SEARCH.test(Scope.of(Map.of("text", text, "pattern", ByteText.of(written))));
    }

    /** {@code template} with its group references filled in from the first match in {@code text}. */
    String expand(String template, String text) {
        return fence(template, text)[1];
    }

    /** The text before the first match, and the match. */
    List<String> upToMatch(String text) {
        return List.of(fence("\\g<0>", text)).subList(0, 2);
    }

    private String[] fence(String template, String text) {
        Scope scope = Scope.of(Map.of("text", text, "pattern", ByteText.of(written), "with", FENCE + template + FENCE));
        try {
            return Values.text(REPLACE.evaluate(scope)).split(FENCE, -1);
        } catch (InputException e) {
            Diagnostic problem = e.diagnostics().get(0);
            throw new InputException(new Diagnostic(problem.summary(), Optional.empty(), problem.remedy()));
        }
    }
}
