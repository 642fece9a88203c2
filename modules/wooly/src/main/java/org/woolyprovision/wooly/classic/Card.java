package org.woolyprovision.wooly.classic;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** A GPU with its device file. {@code model} is the driver's name for it. */
public record Card(String file, String model) {
    private static final Set<String> BRANDS = Set.of("nvidia", "tesla", "geforce", "quadro");

    /** The model as Slurm's autodetect spells it. A type must be part of this, or the two do not match. */
    public String detectedType() {
        return model.strip().toLowerCase(Locale.ROOT).replace(' ', '_');
    }

    /** The model up to its number, such as {@code h100} or {@code rtx_4090}. */
    public String shortType() {
        List<String> words = Stream.of(detectedType().split("[^a-z0-9]+"))
                .dropWhile(word -> word.isEmpty() || BRANDS.contains(word))
                .toList();
        long before = words.stream().takeWhile(word -> !word.matches(".*\\d.*")).count();
        String type = String.join("_", words.subList(0, (int) Math.min(before + 1, words.size())));
        // Slurm would read a type that starts with a digit as the count.
        return type.matches("[a-z].*") ? type : longType();
    }

    /** For two models that have one short type, such as an A100 of 40 GB and one of 80. */
    String longType() {
        return detectedType().replaceAll("[^a-z0-9_-]", "").replaceFirst("^(?![a-z])", "gpu_");
    }
}
