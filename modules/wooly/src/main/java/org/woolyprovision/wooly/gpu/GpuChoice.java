package org.woolyprovision.wooly.gpu;

import java.util.List;
import java.util.stream.Stream;
import org.woolyprovision.engine.expression.Values;

/**
 * Which of a node's GPUs Wooly gets.
 *
 * @param names indices or UUIDs; none stands for all
 */
public record GpuChoice(List<String> names) {

    public static final GpuChoice ALL = new GpuChoice(List.of());

    /** From a list, a lone index, or a text with commas. */
    public static GpuChoice from(Object value) {
        Stream<?> items = value instanceof List<?> list
                ? list.stream()
                : Stream.of(Values.text(value).split(","));
        return new GpuChoice(items.map(item -> Values.text(item).strip()).toList());
    }

    public boolean includes(Gpu card) {
        return names.isEmpty() || names.stream().anyMatch(name -> means(name, card));
    }

    /** A card with MIG on cannot be shared as a whole. */
    public List<Gpu> pooled(List<Gpu> cards) {
        return cards.stream()
                .filter(card -> includes(card) && !card.migEnabled())
                .toList();
    }

    public List<String> unknownAmong(List<Gpu> cards) {
        return names.stream()
                .filter(name -> cards.stream().noneMatch(card -> means(name, card)))
                .toList();
    }

    private static boolean means(String name, Gpu card) {
        return name.equalsIgnoreCase(card.uuid()) || name.equals(Integer.toString(card.index()));
    }
}
