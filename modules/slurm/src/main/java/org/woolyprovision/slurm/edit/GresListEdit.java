package org.woolyprovision.slurm.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.GresCount;

/**
 * An edit of a node's {@code Gres} list. Items that it does not change keep their spelling.
 *
 * @param counts by {@code name} or {@code name:type}
 * @param removed a name without a type stands for all its types
 * @param exactTypes whether {@code counts} has all the items of each name in it
 */
public record GresListEdit(Map<String, GresCount> counts, List<String> removed, boolean exactTypes) {

    public GresListEdit(Map<String, GresCount> counts, List<String> removed) {
        this(counts, removed, false);
    }

    public GresListEdit {
        Stream.concat(counts.keySet().stream(), removed.stream())
                .flatMap(key -> Stream.of(key.split(":", 2)))
                .forEach(part -> Names.check("the name or type of a GRES", part));
        for (String key : counts.keySet()) {
            String name = nameOf(key);
            if (removed.contains(key) || removed.contains(name) || (!name.equals(key) && counts.containsKey(name))) {
                throw Names.contradiction(name);
            }
        }
    }

    List<String> applyTo(List<String> old) {
        List<String> items = new ArrayList<>(old);
        if (Stream.concat(counts.keySet().stream(), removed.stream())
                .anyMatch(key -> List.of("gpu", "file").contains(nameOf(key)))) {
            items.removeIf(Gres::isStrayFile);
        }
        items.removeIf(item -> removed.stream().anyMatch(key -> covers(key, Gres.parse(item))));
        if (exactTypes) {
            retype(items);
        }
        counts.forEach((key, count) -> setCount(items, key, count.value()));
        return items;
    }

    /** An item of a type that is not wanted gives its place to one that is missing, or goes. */
    private void retype(List<String> items) {
        List<String> missing = new ArrayList<>(counts.keySet());
        items.forEach(item -> missing.removeIf(key -> is(key, Gres.parse(item))));
        items.replaceAll(item -> {
            Gres was = Gres.parse(item);
            if (counts.keySet().stream().anyMatch(key -> is(key, was))
                    || counts.keySet().stream().noneMatch(key -> nameOf(key).equals(was.name()))) {
                return item;
            }
            Optional<String> heir = missing.stream()
                    .filter(key -> nameOf(key).equals(was.name()))
                    .findFirst();
            heir.ifPresent(missing::remove);
            return heir.map(key -> new Gres(was.name(), typeOf(key), was.consumed(), was.count()).toString())
                    .orElse("");
        });
        items.removeIf(String::isEmpty);
    }

    private static String nameOf(String key) {
        return key.split(":", 2)[0];
    }

    private static String typeOf(String key) {
        return key.contains(":") ? key.substring(key.indexOf(':') + 1) : "";
    }

    private static void setCount(List<String> items, String key, long count) {
        String[] parts = key.split(":", 2);
        List<Integer> places = placesOf(items, gres -> covers(key, gres));
        if (!places.isEmpty()
                && places.stream()
                                .mapToLong(place -> Gres.parse(items.get(place)).count())
                                .sum()
                        == count) {
            return;
        }
        if (places.isEmpty()) {
            // Slurm allows no mix of typed and untyped items of one name, so the untyped one gets the type.
            places = placesOf(
                    items, gres -> gres.name().equals(parts[0]) && gres.type().isEmpty());
        }
        if (places.size() > 1) {
            throw new InputException(
                    "Gres=" + String.join(",", items) + " has several items of " + key
                            + ", and it is unclear which to change",
                    "name the type, as in " + parts[0] + ":TYPE");
        }
        if (places.isEmpty()) {
            items.add(key + ":" + count);
        } else {
            Gres was = Gres.parse(items.get(places.get(0)));
            String type = was.type().isEmpty() ? typeOf(key) : was.type();
            items.set(places.get(0), new Gres(was.name(), type, was.consumed(), count).toString());
        }
    }

    private static List<Integer> placesOf(List<String> items, Predicate<Gres> test) {
        return IntStream.range(0, items.size())
                .filter(place -> test.test(Gres.parse(items.get(place))))
                .boxed()
                .toList();
    }

    private static boolean covers(String key, Gres gres) {
        return key.equals(gres.name()) || is(key, gres);
    }

    /** Slurm matches a type with that in {@code gres.conf} in any letter case, so another case is no second type. */
    private static boolean is(String key, Gres gres) {
        return nameOf(key).equals(gres.name()) && typeOf(key).equalsIgnoreCase(gres.type());
    }
}
