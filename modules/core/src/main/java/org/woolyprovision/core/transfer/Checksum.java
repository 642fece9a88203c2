package org.woolyprovision.core.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.core.file.Digests;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;

/** The {@code checksum} argument. {@code value} is the sum, or the URL of a file that lists it. */
record Checksum(Digests.Algorithm algorithm, String value) {
    private static final int LONGEST_LIST = 4 << 20;
    private static final Pattern BSD_LINE = Pattern.compile("\\w+ ?\\((.+)\\) ?= ([\\w.]+)");
    private static final Pattern GNU_LINE = Pattern.compile("([\\w.]+)\\s+\\*?[./]*(.+)");

    /** Empty for empty text. Refuses with {@link IllegalArgumentException}. */
    static Optional<Checksum> read(String text) {
        if (text.isEmpty()) {
            return Optional.empty();
        }
        String[] parts = text.split(":", 2);
        Digests.Algorithm algorithm = Stream.of(Digests.Algorithm.values())
                .filter(each -> parts.length == 2 && each.name().equalsIgnoreCase(parts[0]))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException(
                                "a checksum is ALGORITHM:SUM or ALGORITHM:URL, by md5, sha1, sha224, sha256, sha384 or sha512"));
        if (!Url.is(parts[1]) && !digits(parts[1]).matches("\\p{XDigit}+")) {
            throw new IllegalArgumentException("the checksum is neither hexadecimal nor a URL");
        }
        return Optional.of(new Checksum(algorithm, Url.is(parts[1]) ? parts[1] : digits(parts[1])));
    }

    private static String digits(String text) {
        return text.replaceAll("\\W", "").toLowerCase(Locale.ROOT);
    }

    String label() {
        return algorithm.name().toLowerCase(Locale.ROOT);
    }

    /** With the sum of the file {@code name} in place of a URL. */
    Checksum lookedUp(String name, UrlOptions access, HostView host) {
        if (!Url.is(value)) {
            return this;
        }
        Url url = Url.parse(value);
        String text = url.file().isPresent()
                ? host.content(url.file().get())
                        .orElseThrow(
                                () -> new TaskFailure("there is no list of checksums at " + url + ". Check the URL."))
                        .text()
                : new String(Source.of(url, access, Map.of()).first(LONGEST_LIST, host), UTF_8);
        return find(name, text)
                .map(sum -> new Checksum(algorithm, digits(sum)))
                .orElseThrow(() -> new TaskFailure(url + " has no checksum for " + name + ". Give the sum itself."));
    }

    private static Optional<String> find(String name, String list) {
        if (list.strip().matches("\\S+")) {
            return Optional.of(list);
        }
        return list.lines()
                .flatMap(line -> {
                    Matcher bsd = BSD_LINE.matcher(line);
                    Matcher gnu = GNU_LINE.matcher(line);
                    if (bsd.matches()) {
                        return Stream.of(bsd.group(2))
                                .filter(sum -> bsd.group(1).equals(name));
                    }
                    return gnu.matches() && gnu.group(2).equals(name) ? Stream.of(gnu.group(1)) : Stream.empty();
                })
                .findFirst();
    }

    boolean holdsFor(HostPath path, HostView host) {
        return Digests.of(path, algorithm, host).equals(Optional.of(value));
    }

    String mismatch(Url url, String actual) {
        return "The checksum for " + url + " did not match " + value + "; it was " + actual
                + ". Check the URL and the checksum. Nothing was changed.";
    }
}
