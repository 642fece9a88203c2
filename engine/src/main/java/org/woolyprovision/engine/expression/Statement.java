package org.woolyprovision.engine.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed piece of a template. */
interface Statement {

    /** Adds what this prints to {@code output}. */
    void run(Context context, Output output);

    static void runAll(List<Statement> body, Context context, Output output) {
        for (Statement statement : body) {
            statement.run(context, output);
        }
    }

    /** What {@code body} prints. */
    static @Nullable Object capture(List<Statement> body, Context context) {
        Output output = new Output();
        runAll(body, context, output);
        return output.result();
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
