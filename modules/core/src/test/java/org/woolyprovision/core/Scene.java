package org.woolyprovision.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A folder's contents as the tables write them. A key is a path, with {@code /} after a folder and then perhaps a
 * mode; a value is a file's bytes, one character each, or {@code -> target} for a link.
 */
final class Scene {
    private static final Pattern KEY = Pattern.compile("(.*?)(?: ([0-7]{4}))?");
    private static final String LINK = "-> ";

    private Scene() {}

    static Path create(Path root, Map<String, String> entries) throws IOException {
        Files.createDirectory(root);
        for (Map.Entry<String, String> entry : entries.entrySet()) {
            String name = part(entry.getKey(), 1);
            String mode = part(entry.getKey(), 2);
            Path path = root.resolve(name);
            if (name.endsWith("/")) {
                Files.createDirectory(path);
            } else if (entry.getValue().startsWith(LINK)) {
                Files.createSymbolicLink(path, Path.of(entry.getValue().substring(LINK.length())));
            } else {
                Files.writeString(path, entry.getValue(), ISO_8859_1);
            }
            if (!mode.isEmpty()) {
                Files.setAttribute(path, "unix:mode", Integer.parseInt(mode, 8));
            }
        }
        return root;
    }

    /** With modes only where {@code like} has them, since the others depend on the umask. */
    static Map<String, String> read(Path root, Map<String, String> like) throws IOException {
        Map<String, String> entries = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.skip(1).toList()) {
                boolean folder = Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
                String name = root.relativize(path) + (folder ? "/" : "");
                int mode = (Integer) Files.getAttribute(path, "unix:mode", LinkOption.NOFOLLOW_LINKS) & 07777;
                String value = Files.isSymbolicLink(path)
                        ? LINK + Files.readSymbolicLink(path)
                        : folder ? "" : Files.readString(path, ISO_8859_1);
                entries.put(like.containsKey(name) ? name : name + " %04o".formatted(mode), value);
            }
        }
        return entries;
    }

    private static String part(String key, int group) {
        Matcher matcher = KEY.matcher(key);
        assertThat(matcher.matches()).isTrue();
        return Objects.requireNonNullElse(matcher.group(group), "");
    }
}
