package org.woolyprovision.engine.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Filters to and from YAML. */
final class YamlFilters {
    private static final String OPTIONS = "width? sort_keys? default_flow_style? explicit_start? explicit_end?";

    private YamlFilters() {}

    static void addTo(Library filters) {
        filters.add("to_yaml", "* indent? " + OPTIONS, call -> write(call, 2, null));
        filters.add("to_nice_yaml", "indent? * " + OPTIONS, call -> write(call, 4, false));
        filters.add("from_yaml", "", call -> {
            if (!(call.input() instanceof String text)) {
                return call.input();
            }
            List<Object> documents = YamlData.documents(text);
            if (documents.size() > 1) {
                throw call.error("got several documents", "use from_yaml_all");
            }
            return documents.isEmpty() ? null : documents.get(0);
        });
        filters.add(
                "from_yaml_all",
                "",
                call -> call.input() instanceof String text
                        ? YamlData.documents(text)
                        : call.input() == null ? List.of() : call.input());
    }

    private static String write(Call call, long usualIndent, @Nullable Boolean usualFlow) {
        Object flow = call.get("default_flow_style", usualFlow);
        return new YamlEmitter(
                        call.get("indent") == null ? usualIndent : call.whole("indent"),
                        call.get("width") == null ? 0 : call.whole("width"),
                        Types.isTruthy(call.get("sort_keys", true)),
                        flow == null ? null : Types.isTruthy(flow))
                .document(call.input(), call.flag("explicit_start"), call.flag("explicit_end"));
    }
}
