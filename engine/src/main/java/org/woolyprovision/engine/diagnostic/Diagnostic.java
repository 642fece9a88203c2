package org.woolyprovision.engine.diagnostic;

import java.util.Collection;
import java.util.Optional;
import org.woolyprovision.engine.secret.Secrets;

/** One problem: what is wrong, where, and what to do about it. */
public record Diagnostic(String summary, Optional<SourceRange> source, Optional<String> remedy) {

    public Diagnostic {
        summary = Secrets.mask(summary);
        source = source.map(range -> Secrets.areIn(range.text()) ? range.withoutText() : range);
        remedy = remedy.map(Secrets::mask);
    }

    public static Diagnostic of(String summary) {
        return new Diagnostic(summary, Optional.empty(), Optional.empty());
    }

    public Diagnostic at(SourceRange range) {
        return new Diagnostic(summary, Optional.of(range), remedy);
    }

    /** Gives the problem a place, unless it has a more exact one already. */
    public Diagnostic orAt(SourceRange range) {
        return source.isPresent() ? this : at(range);
    }

    public Diagnostic withRemedy(String text) {
        return new Diagnostic(summary, source, Optional.of(text));
    }

    /** Suggests the nearest of {@code known} to a misspelt word, or gives {@code otherwise} as the remedy. */
    public Diagnostic suggesting(String word, Collection<String> known, String otherwise) {
        return withRemedy(Spelling.nearest(word, known)
                .map(near -> "did you mean \"" + near + "\"?")
                .orElse(otherwise));
    }

    @Override
    public String toString() {
        return source.map(range -> range + ": ").orElse("")
                + summary
                + remedy.map(text -> " (" + text + ")").orElse("");
    }
}
