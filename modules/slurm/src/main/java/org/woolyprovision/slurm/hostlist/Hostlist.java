package org.woolyprovision.slurm.hostlist;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;

/** Expands and writes hostlists as Slurm does. */
public final class Hostlist {
    /** The most names that one hostlist may stand for. */
    public static final int MOST_NAMES = 200_000;

    /** Slurm refuses a single range that is longer. */
    private static final int LONGEST_RANGE = 65_536;

    private static final int MOST_CHARACTERS = 16 << 20;
    private static final Pattern BRACKET = Pattern.compile("[\\[\\]]");
    private static final Pattern RANGE = Pattern.compile("([0-9]{1,18})(?:-([0-9]{1,18}))?");
    private static final Pattern TEXT_AFTER_BRACKET = Pattern.compile("][^\\[\\],\\s]++(?!\\[)");

    private Hostlist() {}

    /**
     * The names in the order written, with any repeats.
     *
     * @throws InputException if the text is no hostlist, or stands for more than {@link #MOST_NAMES} names
     */
    public static List<String> expand(String hostlist) {
        if (isOneName(hostlist)) {
            return List.of(hostlist);
        }
        List<String> names = new ArrayList<>();
        long characters = 0;
        for (String item : items(hostlist)) {
            List<String> more = expandItem(item, MOST_NAMES - names.size(), MOST_CHARACTERS - characters);
            characters += more.stream().mapToLong(String::length).sum();
            names.addAll(more);
        }
        return names;
    }

    /** The distinct names, sorted, in a form that every Slurm from 22.05 reads. */
    public static String compress(Collection<String> names) {
        return join(names.stream().distinct().map(Name::of).sorted(Name.ORDER).toList());
    }

    /** As {@link #compress}, but keeps order and repeats, for lists that are matched by position. */
    public static String compressInOrder(List<String> names) {
        return join(names.stream().map(Name::of).toList());
    }

    /** As {@link #compressInOrder}, with text after a bracket if the hostlist that this replaces had some. */
    public static String compressLike(String replaced, List<String> names) {
        return hasTextAfterBracket(replaced)
                ? join(names.stream().map(Name::withSuffix).toList())
                : compressInOrder(names);
    }

    /** The names that are numbered one below and one above this one. */
    public static List<String> neighbours(String name) {
        Name cut = Name.withSuffix(name);
        if (cut.digits().isEmpty()) {
            return List.of();
        }
        long number = Long.parseLong(cut.digits());
        int width = cut.digits().length();
        return Stream.of(padded(number - 1, width), Long.toString(number - 1), padded(number + 1, width))
                .map(digits -> cut.prefix() + digits + cut.suffix())
                .toList();
    }

    /** The names in the order that lets them be written shortest. */
    public static <T> List<T> sorted(Collection<T> items, Function<T, String> name) {
        return items.stream()
                .map(item -> Map.entry(Name.withSuffix(name.apply(item)), item))
                .sorted(Map.Entry.comparingByKey(Name.ORDER))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** Whether a name goes on after its last bracket, which Slurm reads only from 23.11. */
    public static boolean hasTextAfterBracket(String hostlist) {
        return hostlist.indexOf(']') >= 0
                && TEXT_AFTER_BRACKET.matcher(hostlist).find();
    }

    private static boolean isOneName(String hostlist) {
        for (int i = 0; i < hostlist.length(); i++) {
            char next = hostlist.charAt(i);
            if (next <= ' ' || next == ',' || next == '[' || next == ']') {
                return false;
            }
        }
        return !hostlist.isEmpty() && hostlist.length() <= MOST_CHARACTERS;
    }

    private static List<String> items(String hostlist) {
        List<String> items = new ArrayList<>();
        boolean inBracket = false;
        int start = 0;
        for (int i = 0; i <= hostlist.length(); i++) {
            char next = i < hostlist.length() ? hostlist.charAt(i) : ',';
            if (next == '[' || next == ']') {
                if (inBracket == (next == '[')) {
                    throw malformed(hostlist, "its brackets do not pair up");
                }
                inBracket = !inBracket;
            } else if (!inBracket && ", \t\r\n".indexOf(next) >= 0) {
                if (i > start) {
                    items.add(hostlist.substring(start, i));
                }
                start = i + 1;
            }
        }
        if (inBracket) {
            throw malformed(hostlist, "a bracket is not closed");
        }
        return items;
    }

    private static List<String> expandItem(String item, int roomForNames, long roomForCharacters) {
        // Even places hold text, and odd places the insides of brackets.
        String[] parts = BRACKET.split(item, -1);
        List<List<String>> brackets = new ArrayList<>();
        long count = 1;
        long length = parts[0].length();
        for (int i = 1; i < parts.length; i += 2) {
            List<String> numbers = numbers(item, parts[i], roomForNames / count);
            brackets.add(numbers);
            count *= numbers.size();
            length += numbers.get(numbers.size() - 1).length() + parts[i + 1].length();
        }
        if (count > roomForNames || count * length > roomForCharacters) {
            throw tooLarge(item);
        }
        List<String> names = new ArrayList<>((int) count);
        for (int index = 0; index < count; index++) {
            names.add(nameAt(index, parts, brackets));
        }
        return names;
    }

    /** Slurm counts fastest in the last bracket, and then in the others from left to right. */
    private static String nameAt(int index, String[] parts, List<List<String>> brackets) {
        if (brackets.isEmpty()) {
            return parts[0];
        }
        List<String> last = brackets.get(brackets.size() - 1);
        int rest = index / last.size();
        StringBuilder name = new StringBuilder(parts[0]);
        for (int i = 0; i < brackets.size() - 1; i++) {
            List<String> numbers = brackets.get(i);
            name.append(numbers.get(rest % numbers.size())).append(parts[2 * i + 2]);
            rest /= numbers.size();
        }
        return name.append(last.get(index % last.size()))
                .append(parts[parts.length - 1])
                .toString();
    }

    private static List<String> numbers(String item, String ranges, long room) {
        List<String> numbers = new ArrayList<>();
        for (String range : ranges.split(",", -1)) {
            Matcher bounds = RANGE.matcher(range);
            if (!bounds.matches()) {
                throw malformed(item, "\"" + shortened(range) + "\" is neither a number nor a range");
            }
            long low = Long.parseLong(bounds.group(1));
            long high = bounds.group(2) == null ? low : Long.parseLong(bounds.group(2));
            if (high < low) {
                throw malformed(item, "the range " + range + " runs backwards");
            }
            if (high - low >= LONGEST_RANGE || high - low >= room - numbers.size()) {
                throw tooLarge(item);
            }
            for (long number = low; number <= high; number++) {
                numbers.add(padded(number, bounds.group(1).length()));
            }
        }
        return numbers;
    }

    private static String join(List<Name> names) {
        List<String> items = new ArrayList<>();
        int start = 0;
        while (start < names.size()) {
            Name first = names.get(start);
            int end = start + 1;
            while (end < names.size() && first.sharesBracketWith(names.get(end))) {
                end++;
            }
            items.add(first.prefix()
                    + (end - start == 1 ? first.digits() : ranges(names.subList(start, end)))
                    + first.suffix());
            start = end;
        }
        return String.join(",", items);
    }

    private static String ranges(List<Name> names) {
        List<String> ranges = new ArrayList<>();
        int start = 0;
        while (start < names.size()) {
            String low = names.get(start).digits();
            int end = start + 1;
            while (end < names.size()
                    && end - start < LONGEST_RANGE
                    && names.get(end).digits().equals(padded(Long.parseLong(low) + end - start, low.length()))) {
                end++;
            }
            ranges.add(end - start == 1 ? low : low + "-" + names.get(end - 1).digits());
            start = end;
        }
        return "[" + String.join(",", ranges) + "]";
    }

    private static String padded(long number, int width) {
        String digits = Long.toString(number);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }

    private static InputException malformed(String hostlist, String reason) {
        return new InputException(
                "\"" + shortened(hostlist) + "\" is not a hostlist: " + reason,
                "write names and ranges as in gpu[01-04,7],login1");
    }

    private static InputException tooLarge(String item) {
        return new InputException(
                "the hostlist with \"" + shortened(item) + "\" is too large",
                "keep to " + LONGEST_RANGE + " names in a range, and " + MOST_NAMES + " names and 16 MiB in all");
    }

    private static String shortened(String text) {
        return text.length() <= 80 ? text : text.substring(0, 77) + "...";
    }
}
