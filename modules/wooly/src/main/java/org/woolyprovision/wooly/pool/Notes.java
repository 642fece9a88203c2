package org.woolyprovision.wooly.pool;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;

/** The JSON files in which a host remembers what Slurm's files said before an edit. */
final class Notes {

    private static final long FORMAT = 1;

    private Notes() {}

    static <T> Optional<T> read(HostView host, HostPath file, Function<Map<?, ?>, T> meaning) {
        return host.content(file).map(content -> {
            try {
                Map<?, ?> fields = (Map<?, ?>) Objects.requireNonNullElse(Json.read(content.text()), Map.of());
                if (!(fields.get("format") instanceof Number format) || format.longValue() != FORMAT) {
                    throw new TaskFailure(
                            file + " is not of format " + FORMAT + ".\nUse the wooly-provision that wrote it.");
                }
                return meaning.apply(fields);
            } catch (InputException | ClassCastException e) {
                throw new TaskFailure(
                        file
                                + " is damaged.\nPut it back from a backup. If you delete it, what it names is not restored.",
                        e);
            }
        });
    }

    static String text(Map<String, ?> values) {
        Map<String, Object> fields = new LinkedHashMap<>(Map.of("format", FORMAT));
        fields.putAll(values);
        return Json.writeIndented(fields) + "\n";
    }

    static Map<String, Object> mapping(Map<?, ?> fields, String name) {
        Map<String, Object> mapping = new LinkedHashMap<>();
        ((Map<?, ?>) Objects.requireNonNullElse(fields.get(name), Map.of()))
                .forEach((key, value) -> mapping.put((String) key, value));
        return mapping;
    }

    static List<String> texts(Map<?, ?> fields, String name) {
        return ((List<?>) Objects.requireNonNullElse(fields.get(name), List.of()))
                .stream().map(String.class::cast).toList();
    }
}
