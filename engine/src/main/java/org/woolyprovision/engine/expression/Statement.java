package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed piece of a template. */
interface Statement {

    /** Adds what this prints to {@code output}. */
    void run(Context context, List<Object> output);

    static void runAll(List<Statement> body, Context context, List<Object> output) {
        for (Statement statement : body) {
            statement.run(context, output);
        }
    }

    /** What {@code body} prints, put together as ansible-core 2.19 does: a lone piece keeps its type. */
    static @Nullable Object capture(List<Statement> body, Context context) {
        List<Object> output = new ArrayList<>();
        runAll(body, context, output);
        if (output.size() <= 1) {
            return output.isEmpty() ? null : output.get(0);
        }
        StringBuilder text = new StringBuilder();
        for (Object piece : output) {
            if (piece != Values.OMIT) {
                Limits.characters(
                        text.append(Values.text(Results.withoutOmitted(piece))).length());
            }
        }
        return text.toString();
    }

    /** As {@link #capture}, for output that becomes a value: where it needs something undefined, so is the value. */
    static @Nullable Object asValue(List<Statement> body, Context context) {
        try {
            return context.evaluation().adopt(capture(body, context));
        } catch (UndefinedException e) {
            return Undefined.of(() -> e);
        }
    }
}
