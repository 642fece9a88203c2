package org.woolyprovision.engine.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.ambient.Ambient;
import org.woolyprovision.engine.shell.ShellWords;
import org.woolyprovision.engine.text.Sha256;

/** All that one command has decrypted. Reports and errors pass their texts through {@link #mask} as they are made. */
public final class Secrets {
    public static final String MASK = "********";

    /** Shorter values, and these words, stand in every text; to mask them would only tell what they are. */
    private static final int SHORTEST = 3;

    private static final Pattern COMMONPLACE = Pattern.compile("(?i)true|false|yes|off|none|null");
    private static final Pattern MARKUP = Pattern.compile("(?s)\\{\\{.*?}}|\\{%.*?%}|\\{#.*?#}");
    private static final Pattern LONG_WORD = Pattern.compile("\\S{24,}+");
    private static final Pattern QUOTED = Pattern.compile("'([^']*)'|\"([^\"]*)\"");

    /** No diff shows a larger file, so its lines need not be known. */
    private static final int LARGEST_TEXT = 2 << 20;

    private static final int LONGEST_PASSWORD = 256;

    private static final Ambient<Secrets> OPEN = new Ambient<>();

    private final Set<String> added = ConcurrentHashMap.newKeySet();
    private final Set<String> learned = ConcurrentHashMap.newKeySet();
    private final Set<String> fileDigests = ConcurrentHashMap.newKeySet();
    private final Finder finder = new Finder();

    /** Keeps what {@code work} decrypts, on this thread and on those that it starts. */
    public <T> T during(Supplier<T> work) {
        return OPEN.during(this, work);
    }

    /** Whether anything has been decrypted. */
    public static boolean exist() {
        Secrets open = OPEN.get();
        return open != null && !(open.finder.isEmpty() && open.fileDigests.isEmpty());
    }

    /** A value that was encrypted on its own, and so is a secret however short it is. */
    public static void addWhole(String value) {
        Secrets open = OPEN.get();
        if (open != null && !value.isBlank()) {
            open.finder.add(value.strip());
            open.learned.add(value.strip());
            add(value);
        }
    }

    /** A value, each of its lines, and the literal parts of any templates in it. */
    public static void add(String value) {
        Secrets open = OPEN.get();
        if (open == null || !open.added.add(value)) {
            return;
        }
        open.learn(value);
        Stream.concat(value.lines(), MARKUP.splitAsStream(value).flatMap(String::lines))
                .filter(part -> part.length() >= Finder.LONG || part.chars().anyMatch(Character::isLetterOrDigit))
                .distinct()
                .forEach(open::learn);
        open.learnRemains(value);
        // YAML may fold a long text between its words.
        LONG_WORD.matcher(value).results().forEach(word -> open.learn(word.group()));
        MARKUP.matcher(value)
                .results()
                .flatMap(markup -> QUOTED.matcher(markup.group()).results())
                .map(quoted -> quoted.group().substring(1, quoted.group().length() - 1))
                .filter(literal -> literal.length() >= Finder.LONG)
                .forEach(open::learn);
    }

    /** The content of an encrypted file. */
    public static void addFile(byte[] content) {
        Secrets open = OPEN.get();
        if (open != null && open.fileDigests.add(Sha256.hex(content)) && content.length <= LARGEST_TEXT) {
            add(new String(content, UTF_8));
            Spellings.inBase64(content).forEach(open.finder::add);
        }
    }

    /** What an encrypted template gave. Its own text is known already, and the rest came from elsewhere. */
    public static void addRendered(String content) {
        Secrets open = OPEN.get();
        if (open != null) {
            open.fileDigests.add(Sha256.hex(content.getBytes(UTF_8)));
        }
    }

    /** What a filter, method or slice makes of a secret is a secret too. */
    public static void follow(@Nullable Object input, Collection<?> arguments, @Nullable Object result) {
        if (!exist() || result == input) {
            return;
        }
        List<Object> sources =
                Stream.concat(Stream.ofNullable(input), arguments.stream()).toList();
        // What is made of a mapping, such as YAML, still has the secrets themselves in it.
        if (texts(sources, false).noneMatch(Secrets::isOrHoldsLongOne)) {
            return;
        }
        List<String> open = texts(sources, true).map(Secrets::mask).toList();
        texts(result, true)
                .flatMap(String::lines)
                .map(String::strip)
                .filter(line -> !isOrHoldsLongOne(line) && open.stream().noneMatch(text -> text.contains(line)))
                .forEach(Secrets::add);
    }

    /** Whether the content with this SHA-256 is that of an encrypted file. */
    public static boolean isFile(String sha256) {
        Secrets open = OPEN.get();
        return open != null && open.fileDigests.contains(sha256);
    }

    public static boolean areIn(String text) {
        return !find(text).isEmpty();
    }

    /** The secrets that stand in {@code texts} in any spelling, so that a later command can be told to mask them. */
    public static List<String> within(Stream<String> texts) {
        Secrets open = OPEN.get();
        if (open == null || open.finder.isEmpty()) {
            return List.of();
        }
        List<String> stretches = texts.flatMap(Secrets::stretches).distinct().toList();
        return stretches.isEmpty()
                ? List.of()
                : open.learned.stream()
                        .filter(secret -> Spellings.of(secret).stream()
                                .anyMatch(form -> stretches.stream().anyMatch(stretch -> stretch.contains(form))))
                        .sorted()
                        .toList();
    }

    private static Stream<String> stretches(String text) {
        BitSet found = find(text);
        return IntStream.iterate(
                        found.nextSetBit(0), start -> start >= 0, start -> found.nextSetBit(found.nextClearBit(start)))
                .mapToObj(start -> text.substring(start, found.nextClearBit(start)));
    }

    public static String mask(String text) {
        return replace(text, MASK);
    }

    public static List<String> mask(List<String> texts) {
        return exist() ? texts.stream().map(Secrets::mask).toList() : texts;
    }

    static String replace(String text, String mask) {
        BitSet found = find(text);
        if (found.isEmpty()) {
            return text;
        }
        StringBuilder masked = new StringBuilder();
        int done = 0;
        for (int start = found.nextSetBit(0); start >= 0; start = found.nextSetBit(done)) {
            masked.append(text, done, start).append(mask);
            done = found.nextClearBit(start);
        }
        return masked.append(text, done, text.length()).toString();
    }

    static BitSet find(String text) {
        Secrets open = OPEN.get();
        return open == null ? new BitSet() : open.finder.in(text);
    }

    private static boolean isOrHoldsLongOne(String text) {
        BitSet found = find(text);
        return !found.isEmpty() && found.cardinality() >= Math.min(Finder.LONG, text.length());
    }

    /** A mapping that is not one of the JDK's own may be lazy, and is left unread. */
    private static Stream<String> texts(@Nullable Object value, boolean inMappings) {
        if (value instanceof String text) {
            return Stream.of(text);
        }
        if (value instanceof List<?> list) {
            return list.stream().flatMap(item -> texts(item, inMappings));
        }
        return inMappings
                        && value instanceof Map<?, ?> map
                        && map.getClass().getName().startsWith("java.")
                ? map.values().stream().flatMap(member -> texts(member, true))
                : Stream.empty();
    }

    /** What is left of a password that is taken for a command's words or for a path, or shown with escapes. */
    private void learnRemains(String value) {
        if (value.strip().contains("\n")) {
            return;
        }
        List<String> remains = new ArrayList<>();
        if (value.chars().anyMatch(Character::isISOControl)) {
            remains.addAll(List.of(value.split("\\p{Cc}")));
        }
        if (value.contains("\\") || value.contains("\"") || value.contains("'")) {
            try {
                remains.add(String.join(" ", ShellWords.split(value)));
            } catch (IllegalArgumentException unbalanced) {
                remains.add(value.replaceAll("[\\\\\"']", ""));
            }
        }
        if (!value.startsWith("/") && !value.contains("://") && value.length() <= LONGEST_PASSWORD) {
            for (int slash = value.indexOf('/'); slash >= 0; slash = value.indexOf('/', slash + 1)) {
                remains.add(value.substring(0, slash));
            }
        }
        remains.stream().filter(part -> part.length() >= Finder.LONG).forEach(this::learn);
    }

    private void learn(String value) {
        String text = value.strip();
        if (text.length() >= SHORTEST && !COMMONPLACE.matcher(text).matches()) {
            learned.add(text);
            Spellings.of(text).forEach(finder::add);
        }
    }
}
