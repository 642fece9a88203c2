package org.woolyprovision.wooly.classic;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.woolyprovision.slurm.config.GresRecord;

/**
 * Gives each card its type in {@code gres.conf}. Users' scripts name the site's types, so those stay wherever they fit.
 * The empty text stands for no type.
 *
 * @param declared the types of the node's {@code gpu} in {@code slurm.conf}; none if it has no {@code gpu}
 * @param records its records of {@code gpu}
 */
record GpuTypes(List<Card> cards, Set<String> declared, List<GresRecord> records) {

    /** Either all cards get a type or none, since slurmd exits on a mix. */
    Map<Card, String> assign() {
        boolean typed = declaresTypes()
                || cards.stream().anyMatch(card -> recorded(card).isPresent())
                || (declared.isEmpty() && records.stream().noneMatch(GresRecord::hasFile));
        Map<Card, String> types = new LinkedHashMap<>();
        cards.forEach(card -> types.put(card, typed ? typeOf(card) : ""));
        return types;
    }

    boolean declaresTypes() {
        return declared.stream().anyMatch(type -> !type.isEmpty());
    }

    private String typeOf(Card card) {
        return recorded(card)
                .or(() -> cards.stream()
                        .filter(other -> other.model().equals(card.model()))
                        .flatMap(other -> recorded(other).stream())
                        .findFirst())
                .or(() -> declared.stream()
                        .filter(type -> !type.isEmpty() && names(type, card))
                        .max(Comparator.comparing(String::length)))
                .or(() -> declared.stream()
                        .filter(type -> !type.isEmpty() && declared.size() == 1 && !isMixed(card, other -> true))
                        .findFirst())
                .orElseGet(() -> isMixed(card, other -> other.shortType().equals(card.shortType()))
                        ? card.longType()
                        : card.shortType());
    }

    private Optional<String> recorded(Card card) {
        return records.stream()
                .filter(record -> record.files().contains(card.file()))
                .flatMap(record -> record.type().stream())
                .filter(type -> !declaresTypes() || declared.stream().anyMatch(type::equalsIgnoreCase))
                // Lines that were written by index, where the minor numbers run otherwise, have the cards swapped.
                .filter(type -> names(type, card) || cards.stream().noneMatch(other -> names(type, other)))
                .findFirst();
    }

    private boolean isMixed(Card card, Predicate<Card> among) {
        return cards.stream().filter(among).anyMatch(other -> !other.model().equals(card.model()));
    }

    private static boolean names(String type, Card card) {
        return card.detectedType().contains(type.toLowerCase(Locale.ROOT));
    }
}
