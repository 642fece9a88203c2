package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code for} statement. Each round has variables of its own. */
record ForLoop(
        Target target, Node sequence, @Nullable Node filter, List<Statement> body, List<Statement> otherwise, Span span)
        implements Statement {

    @Override
    public void run(Context context, List<Object> output) {
        List<Object> items = span.locate(() -> chosen(context));
        for (int index = 0; index < items.size(); index++) {
            Object item = items.get(index);
            Context round = span.locate(() -> round(context, item));
            round.set("loop", loopVariable(items, index));
            Statement.runAll(body, round, output);
        }
        if (items.isEmpty()) {
            Statement.runAll(otherwise, context.inner(), output);
        }
    }

    private List<Object> chosen(Context context) {
        List<Object> items = new ArrayList<>(Types.items(sequence.value(context), "what \"for\" loops over"));
        context.countIterations(items.size());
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

    private static Map<String, Object> loopVariable(List<Object> items, int index) {
        long length = items.size();
        Map<String, Object> loop = new Internal.Loop();
        loop.put("index", index + 1L);
        loop.put("index0", (long) index);
        loop.put("revindex", length - index);
        loop.put("revindex0", length - index - 1);
        loop.put("first", index == 0);
        loop.put("last", index == length - 1);
        loop.put("length", length);
        loop.put("depth", 1L);
        loop.put("depth0", 0L);
        if (index > 0) {
            loop.put("previtem", items.get(index - 1));
        }
        if (index < length - 1) {
            loop.put("nextitem", items.get(index + 1));
        }
        return loop;
    }
}
