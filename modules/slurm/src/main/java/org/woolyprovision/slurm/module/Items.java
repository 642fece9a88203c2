package org.woolyprovision.slurm.module;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.slurm.config.CommaList;

/** An argument that is a list, or one text with commas as Slurm writes it. Booleans become YES and NO. */
public record Items(List<String> list) {

    public static Items from(@Nullable Object value) {
        Stream<?> values = value instanceof Collection<?> many ? many.stream() : Stream.of(text(value));
        return new Items(
                values.flatMap(item -> CommaList.split(text(item)).stream()).toList());
    }

    static Map<String, String> joined(Map<String, Items> settings) {
        return mapped(settings, items -> String.join(",", items.list()));
    }

    static Map<String, List<String>> lists(Map<String, Items> settings) {
        return mapped(settings, Items::list);
    }

    private static <T> Map<String, T> mapped(Map<String, Items> settings, Function<Items, T> form) {
        Map<String, T> result = new LinkedHashMap<>();
        settings.forEach((key, items) -> result.put(key, form.apply(items)));
        return result;
    }

    private static String text(@Nullable Object value) {
        if (value instanceof Boolean flag) {
            return flag ? "YES" : "NO";
        }
        if (value instanceof CharSequence || value instanceof Number) {
            return value.toString();
        }
        throw new IllegalArgumentException("give text, a number, a boolean, or a list of those");
    }
}
