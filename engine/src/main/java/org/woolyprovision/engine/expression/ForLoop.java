package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;

/** The {@code for} statement. Each round has variables of its own. */
record ForLoop(
        Target target,
        Node sequence,
        @Nullable Node filter,
        boolean recursive,
        List<Statement> body,
        List<Statement> otherwise,
        Span span)
        implements Statement {

    @Override
    public void run(Context context, Output output) {
        run(span.evaluate(() -> sequence.evaluate(context)), 0, context, output);
    }

    private void run(@Nullable Object all, long depth, Context context, Output output) {
        List<Object> items = span.locate(() -> chosen(all, context));
        Routine deeper = deeper(depth + 1, context);
        List<List<Object>> watched = new ArrayList<>();
        for (int index = 0; index < items.size(); index++) {
            Object item = items.get(index);
            Context round = span.locate(() -> round(context, item));
            round.set("loop", describe(new Internal.Loop(deeper, watched), items, index, depth));
            Statement.runAll(body, round, output);
        }
        if (items.isEmpty()) {
            Statement.runAll(otherwise, context.inner(), output);
        }
    }

    /** What {@code loop(items)} does. */
    private Routine deeper(long depth, Context context) {
        return (positional, named) -> {
            if (!recursive || positional.size() != 1 || !named.isEmpty()) {
                throw new InputException(
                        "only a recursive loop can be called, and with one list",
                        "write {% for item in items recursive %}, and loop(item.children) in it");
            }
            Statement level = (around, output) -> run(positional.get(0), depth, around, output);
            return context.evaluation().nested(() -> Statement.capture(List.of(level), context));
        };
    }

    private List<Object> chosen(@Nullable Object all, Context context) {
        List<Object> items = new ArrayList<>(Types.items(all, "what \"for\" loops over"));
        context.evaluation().countIterations(items.size());
        Node condition = filter;
        if (condition != null) {
            items.removeIf(item -> !condition.holds(round(context, item)));
        }
        return items;
    }

    private Context round(Context context, @Nullable Object item) {
        Context round = context.inner();
        target.assign(round, item);
        return round;
    }

    private static Internal.Loop describe(Internal.Loop loop, List<Object> items, int index, long depth) {
        long length = items.size();
        loop.put("index", index + 1L);
        loop.put("index0", (long) index);
        loop.put("revindex", length - index);
        loop.put("revindex0", length - index - 1);
        loop.put("first", index == 0);
        loop.put("last", index == length - 1);
        loop.put("length", length);
        loop.put("depth", depth + 1);
        loop.put("depth0", depth);
        if (index > 0) {
            loop.put("previtem", items.get(index - 1));
        }
        if (index < length - 1) {
            loop.put("nextitem", items.get(index + 1));
        }
        return loop;
    }
}
