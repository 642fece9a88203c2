package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Filters that apply another filter or a test to each item. */
final class SelectionFilters {
    private SelectionFilters() {}

    static void addTo(Library filters) {
        filters.add("map", "* **", SelectionFilters::map);
        filters.add("select", "* **", call -> select(call, null, true));
        filters.add("reject", "* **", call -> select(call, null, false));
        filters.add("selectattr", "attribute * **", call -> select(call, call.get("attribute"), true));
        filters.add("rejectattr", "attribute * **", call -> select(call, call.get("attribute"), false));
    }

    /** Refuses a filter or test that one of these filters names in a literal, and that does not exist. */
    static void checkNamedBuiltin(Builtin builtin, List<Node> arguments) {
        int position = switch (builtin.name()) {
            case "map", "select", "reject" -> 0;
            case "selectattr", "rejectattr" -> 1;
            default -> arguments.size();
        };
        if (position < arguments.size()
                && arguments.get(position) instanceof Node.Constant literal
                && literal.constant() instanceof String name) {
            (builtin.name().equals("map") ? Library.FILTERS : Library.TESTS).get(name);
        }
    }

    private static List<Object> map(Call call) {
        Results.Change change = call.rest().isEmpty() ? attributeReader(call) : named(Library.FILTERS, call);
        List<Object> mapped = new ArrayList<>();
        items(call).forEach(item -> mapped.add(change.apply(item)));
        return mapped;
    }

    private static Results.Change attributeReader(Call call) {
        Signature.parse("attribute default?")
                .check(call.builtin().title(), 0, call.named().keySet());
        return item -> {
            Object value = Access.path(item, call.get("attribute"));
            return value instanceof Undefined && call.get("default") != null ? call.get("default") : value;
        };
    }

    private static List<Object> select(Call call, @Nullable Object attribute, boolean wanted) {
        Results.Change test = call.rest().isEmpty() ? item -> item : named(Library.TESTS, call);
        List<Object> kept = new ArrayList<>(items(call));
        kept.removeIf(item -> Types.isTruthy(test.apply(Access.path(item, attribute))) != wanted);
        return kept;
    }

    /** Jinja takes anything false, such as null, as having no items. */
    private static List<?> items(Call call) {
        return Types.isTruthy(call.input()) ? call.inputItems() : List.of();
    }

    private static Results.Change named(Library library, Call call) {
        Builtin builtin = library.get(Types.string(
                call.rest().get(0), "the name that " + call.builtin().title() + " applies"));
        List<Object> arguments = call.rest().subList(1, call.rest().size());
        builtin.check(arguments.size(), call.named().keySet());
        return item -> builtin.call(item, arguments, call.named());
    }
}
