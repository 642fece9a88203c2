package org.woolyprovision.slurm.config;

import java.util.ArrayList;
import java.util.List;

/** The items of a value such as {@code gpu:2(S:0,1),nic:1}. */
public final class CommaList {
    private CommaList() {}

    /** Splits at the commas that are outside brackets, and drops empty items. */
    public static List<String> split(String value) {
        List<String> items = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i <= value.length(); i++) {
            if (i == value.length() || (value.charAt(i) == ',' && depth <= 0)) {
                items.add(value.substring(start, i));
                start = i + 1;
            } else if ("[(".indexOf(value.charAt(i)) >= 0) {
                depth++;
            } else if ("])".indexOf(value.charAt(i)) >= 0) {
                depth--;
            }
        }
        items.removeIf(String::isEmpty);
        return items;
    }
}
