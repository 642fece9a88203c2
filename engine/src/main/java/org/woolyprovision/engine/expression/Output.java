package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pieces that a template has printed so far, each still with its type. */
final class Output {
    private final List<Object> pieces = new ArrayList<>();
    private long characters;

    void add(Object piece) {
        // A lone piece is a value that passes through, such as a file that was read, and may be longer.
        characters += piece instanceof String text ? text.length() : 1;
        if (!pieces.isEmpty()) {
            Limits.characters((double) characters);
        }
        pieces.add(piece);
    }

    /** Put together as ansible-core 2.19 does: a lone piece keeps its type. */
    @Nullable
    Object result() {
        if (pieces.size() <= 1) {
            return pieces.isEmpty() ? null : pieces.get(0);
        }
        return Limits.join(
                pieces.stream()
                        .filter(piece -> piece != Values.OMIT)
                        .map(piece -> Values.text(Results.withoutOmitted(piece))),
                "");
    }
}
