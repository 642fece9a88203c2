package org.woolyprovision.engine.playbook;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.diagnostic.InputException;

/** The raw keywords that say how a play goes through its hosts. */
public record Pacing(
        Optional<Object> serial,
        Optional<Object> order,
        Optional<Object> maxFailPercentage,
        Optional<Object> forceHandlers) {

    public static final Pacing USUAL =
            new Pacing(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());

    public static final List<String> ORDERS =
            List.of("inventory", "reverse_inventory", "sorted", "reverse_sorted", "shuffle");

    /** The size of a batch that one value of {@code serial} asks for, out of so many hosts. */
    public static int batchSize(String serial, int hosts) {
        String text = serial.strip();
        if (!text.matches("-?\\d{1,9}(%|\\.\\d+)?")) {
            throw new InputException(
                    "\"serial\" cannot be \"" + serial + "\"",
                    "give a whole number, a share such as 25%, or a list of them");
        }
        int size = text.endsWith("%")
                ? (int) (Integer.parseInt(text.replace("%", "")) / 100.0 * hosts)
                : (int) Double.parseDouble(text);
        if (size == 0 && text.endsWith("%")) {
            return 1;
        }
        return size <= 0 ? hosts : size;
    }
}
