package org.woolyprovision.engine.lookup;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.LookupKind;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.text.Numerals;
import org.woolyprovision.engine.text.Truth;
import org.woolyprovision.engine.yaml.KeyValues;
import org.woolyprovision.engine.yaml.YamlNode;

/** The terms and options of one lookup, read as the types that it needs. */
record LookupArguments(LookupKind kind, List<@Nullable Object> terms, Map<String, @Nullable Object> options) {
    /** The terms, which must all be text. */
    List<String> texts() {
        return terms.stream().map(term -> text("a term", term)).toList();
    }

    String text(String what, @Nullable Object value) {
        if (value instanceof String text) {
            return text;
        }
        throw error(
                "needs text for " + what + ", and got " + Values.typeName(value),
                value instanceof List
                        ? "give each item as an argument of its own, or loop over them"
                        : "put it in quotes");
    }

    String option(String name, String usual) {
        Object value = options.get(name);
        return value == null ? usual : Values.text(value);
    }

    boolean flag(String name, boolean usual) {
        return Truth.of(option(name, String.valueOf(usual)))
                .orElseThrow(() -> error(
                        "needs true or false for \"" + name + '"', "write " + name + "=true or " + name + "=false"));
    }

    long whole(String name, long usual) {
        try {
            return Numerals.decimal(option(name, String.valueOf(usual))).longValueExact();
        } catch (NumberFormatException | ArithmeticException e) {
            throw error("needs a whole number for \"" + name + '"', "write it in decimal digits");
        }
    }

    /** With options that a term holds, which outrank the others. */
    LookupArguments with(Map<?, ?> more) {
        Map<String, @Nullable Object> all = new LinkedHashMap<>(options);
        more.forEach((name, value) -> all.put(String.valueOf(name), value));
        kind.checkOptions(all.keySet());
        return new LookupArguments(kind, terms, all);
    }

    /** A term in {@code key=value} form: its pairs, and the words that are no pair. */
    record Inline(Map<String, String> pairs, String rest) {
        static Inline of(String term) {
            // The term may have come from a host, or be a secret: it is no template, and an error does not show it.
            KeyValues parsed = KeyValues.parse(
                    new YamlNode.Scalar(term, term, true, new SourceRange("a lookup's term", 1, 1, 1, "")),
                    key -> true);
            Map<String, String> pairs = new LinkedHashMap<>();
            parsed.pairs()
                    .entries()
                    .forEach(entry -> pairs.put(
                            entry.key(), entry.value().asScalar("a value").text()));
            return new Inline(
                    pairs, parsed.rest().map(rest -> rest.text().strip()).orElse(""));
        }
    }

    InputException error(String problem, String remedy) {
        return new InputException("the lookup \"" + kind.word() + "\" " + problem, remedy);
    }
}
