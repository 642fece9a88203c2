package org.woolyprovision.engine.inventory;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;

/** The hosts that one entry of an inventory names, such as {@code gpu[01:64]:2222}. */
record HostNames(List<String> names, Optional<Long> port) {
    static final int MAX_HOSTS = 200_000;
    private static final int LONGEST = 255;
    private static final String LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    private static final Pattern BRACKETED_WITH_PORT = Pattern.compile("\\[([^\\[\\]]+)]:(\\d+)");
    private static final Pattern WITH_PORT = Pattern.compile("((?:[^:\\[\\]]++|\\[[^]]*+])++):(\\d+)");
    private static final Pattern RANGE = Pattern.compile("\\[([^\\[\\]]*)]");
    private static final Pattern BOUNDS =
            Pattern.compile("(?:(\\d{0,9}):(\\d{1,9})|([a-zA-Z]):([a-zA-Z]))(?::([1-9]\\d{0,8}))?");
    private static final Pattern SLURM_RANGE = Pattern.compile("\\d+(-\\d+)?(,\\d+(-\\d+)?)*+");
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.@%+-]*");
    private static final Pattern IPV6 = Pattern.compile("\\p{XDigit}*:\\p{XDigit}*:[\\p{XDigit}:.]*(%[\\w.-]+)?");

    static HostNames parse(String entry, SourceRange place) {
        String written = entry;
        Optional<Long> port = Optional.empty();
        for (Pattern form : List.of(BRACKETED_WITH_PORT, WITH_PORT)) {
            Matcher address = form.matcher(entry);
            if (port.isEmpty() && address.matches()) {
                written = address.group(1);
                port = Optional.of(port(address.group(2), place));
            }
        }
        List<String> names = expand(written, place);
        for (String name : names) {
            if (!NAME.matcher(name).matches() && !IPV6.matcher(name).matches()) {
                throw error(
                        place.text().isEmpty() ? "this is not a host name" : "\"" + written + "\" is not a host name",
                        place,
                        "write one name, address or range, such as gpu01, 10.0.0.7:2222 or gpu[01:64]");
            }
        }
        return new HostNames(names, port);
    }

    private static long port(String digits, SourceRange place) {
        long port = digits.length() > 5 ? 0 : Long.parseLong(digits);
        if (port < 1 || port > 65_535) {
            throw error(digits + " is not a port", place, "a port is a number from 1 to 65535");
        }
        return port;
    }

    private static List<String> expand(String written, SourceRange place) {
        if (written.length() > LONGEST) {
            throw error(
                    "this host's name is longer than " + LONGEST + " characters",
                    place,
                    "write one name or range on each line");
        }
        List<String> names = List.of("");
        Matcher range = RANGE.matcher(written);
        int done = 0;
        while (range.find()) {
            if (SLURM_RANGE.matcher(range.group(1)).matches()) {
                throw slurmForm(written, range, place);
            }
            String between = written.substring(done, range.start());
            List<String> values = values(range.group(1), MAX_HOSTS / names.size(), place);
            names = names.stream()
                    .flatMap(head -> values.stream().map(value -> head + between + value))
                    .toList();
            done = range.end();
        }
        String tail = written.substring(done);
        return names.stream().map(head -> head + tail).toList();
    }

    private static List<String> values(String range, int limit, SourceRange place) {
        Matcher bounds = BOUNDS.matcher(range);
        if (!bounds.matches()) {
            throw error(
                    "[" + range + "] is not a range",
                    place,
                    "write [first:last] or [first:last:step], as in gpu[01:64] or rack[a:f]");
        }
        boolean letters = bounds.group(3) != null;
        String firstText = bounds.group(letters ? 3 : 1);
        String lastText = bounds.group(letters ? 4 : 2);
        int first = letters ? LETTERS.indexOf(firstText) : Integer.parseInt("0" + firstText);
        int last = letters ? LETTERS.indexOf(lastText) : Integer.parseInt(lastText);
        int step = bounds.group(5) == null ? 1 : Integer.parseInt(bounds.group(5));
        int width = firstText.length() > 1 && firstText.startsWith("0") ? firstText.length() : 0;
        if (first > last) {
            throw error("the range [" + range + "] runs backwards", place, "put the lower end first");
        }
        if (width > 0 && width != lastText.length()) {
            throw error(
                    "the ends of the range [" + range + "] differ in length",
                    place,
                    "pad both ends to the same length, or write two entries");
        }
        int count = (last - first) / step + 1;
        if (count > limit) {
            throw error("this entry names more than " + MAX_HOSTS + " hosts", place, "check the ends of its ranges");
        }
        return IntStream.range(0, count)
                .map(index -> first + index * step)
                .mapToObj(value -> letters ? LETTERS.substring(value, value + 1) : padded(value, width))
                .toList();
    }

    private static String padded(int value, int width) {
        String digits = Integer.toString(value);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }

    private static InputException slurmForm(String written, Matcher range, SourceRange place) {
        List<String> entries = Arrays.stream(range.group(1).split(","))
                .map(part -> part.contains("-") ? "[" + part.replace('-', ':') + "]" : part)
                .map(part -> written.substring(0, range.start()) + part + written.substring(range.end()))
                .toList();
        return error(
                "\"" + written + "\" is a Slurm hostlist, and an inventory writes ranges with a colon",
                place,
                "write " + String.join(" and ", entries) + (entries.size() > 1 ? ", each on its own line" : ""));
    }

    private static InputException error(String summary, SourceRange place, String remedy) {
        return new InputException(Diagnostic.of(summary).at(place).withRemedy(remedy));
    }
}
