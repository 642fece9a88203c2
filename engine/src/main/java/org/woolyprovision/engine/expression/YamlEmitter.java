package org.woolyprovision.engine.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;

/** Writes YAML byte for byte as PyYAML does with libyaml, so that a file written by Ansible shows no diff. */
final class YamlEmitter {
    private static final int LONGEST_SIMPLE_KEY = 128;

    private final YamlLines lines;
    private final int step;
    private final boolean sortKeys;
    private final @Nullable Boolean flow;

    /** Where {@code flow} is null, only what holds no list or mapping is written on one line. */
    YamlEmitter(long step, long width, boolean sortKeys, @Nullable Boolean flow) {
        this.step = step > 1 && step < 10 ? (int) step : 2;
        this.lines = new YamlLines(width < 0 ? Long.MAX_VALUE : width > 2L * this.step ? width : 80);
        this.sortKeys = sortKeys;
        this.flow = flow;
    }

    String document(@Nullable Object value, boolean marksStart, boolean marksEnd) {
        if (marksStart) {
            lines.word("---");
        }
        node(value, -1, false, false);
        lines.indent(0);
        return lines.text() + (marksEnd ? "...\n" : "");
    }

    /** {@code margin} is that of the collection around this one, or negative at the top. */
    private void node(@Nullable Object value, int margin, boolean inFlow, boolean inMapping) {
        int deeper = Math.max(0, margin) + step;
        int block = margin < 0 ? 0 : deeper;
        if (value instanceof List<?> list) {
            if (inFlow || isFlow(list)) {
                flow(list, "[", "]", deeper, item -> node(item, deeper, true, false));
                return;
            }
            int own = inMapping && !lines.atLineStart() ? margin : block;
            for (Object item : list) {
                lines.indent(own);
                lines.bullet("-");
                node(item, own, false, false);
            }
        } else if (value instanceof Map) {
            Map<String, Object> map = Types.map(value, "a mapping");
            List<String> keys = new ArrayList<>(map.keySet());
            if (sortKeys) {
                // PyYAML leaves keys of several types in their order.
                if (keys.stream()
                                .map(key -> Keys.value(key).getClass())
                                .distinct()
                                .count()
                        == 1) {
                    keys.sort(Comparator.comparing(Keys::value, Comparison::order));
                }
            }
            if (inFlow || isFlow(map.values())) {
                flow(keys, "{", "}", deeper, key -> entry(key, map.get(key), deeper, true));
                return;
            }
            for (String key : keys) {
                lines.indent(block);
                entry(key, map.get(key), block, false);
            }
        } else if (value instanceof String text) {
            YamlStrings.write(text, lines, deeper, inFlow, true);
        } else {
            lines.word(scalar(value));
        }
    }

    private boolean isFlow(Collection<?> members) {
        return members.isEmpty()
                || (flow != null
                        ? flow
                        : members.stream().noneMatch(each -> each instanceof List || each instanceof Map));
    }

    private <T> void flow(List<T> members, String opening, String closing, int margin, Consumer<T> writer) {
        lines.opening(opening);
        for (int index = 0; index < members.size(); index++) {
            if (index > 0) {
                lines.put(",");
            }
            if (lines.isFull()) {
                lines.indent(margin);
            }
            writer.accept(members.get(index));
        }
        lines.put(closing);
    }

    private void entry(String key, @Nullable Object value, int margin, boolean inFlow) {
        boolean simple = !key.contains("\n") && key.getBytes(UTF_8).length <= LONGEST_SIMPLE_KEY;
        if (!simple) {
            lines.bullet("?");
        }
        if (!(Keys.value(key) instanceof String)) {
            lines.word(key);
        } else {
            YamlStrings.write(key, lines, margin + step, inFlow, !simple);
        }
        if (simple) {
            lines.put(":");
        } else {
            if (!inFlow || lines.isFull()) {
                lines.indent(margin);
            }
            lines.bullet(":");
        }
        node(value, margin, inFlow, true);
    }

    private static String scalar(@Nullable Object value) {
        if (value == null || value instanceof Boolean || Types.isWhole(value) || value instanceof Moment) {
            return String.valueOf(value);
        } else if (value instanceof Number number) {
            return PythonText.real(number.doubleValue())
                    .replaceFirst("^(-?\\d+)e", "$1.0e")
                    .replaceFirst("inf|nan", ".$0");
        }
        throw new InputException("cannot write " + Types.describe(value) + " as YAML", "leave it out");
    }
}
