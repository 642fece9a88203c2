package org.woolyprovision.engine.plan;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;

/** A path on a managed host. A module argument of this type is read ahead, together with those of the next tasks. */
public record HostPath(String text) implements Comparable<HostPath> {

    /** Drops doubled and trailing slashes and {@code .}; {@code ..} stays, since only the host knows its links. */
    public HostPath {
        if (!isTidy(text)) {
            if (text.isEmpty() || text.indexOf('\0') >= 0) {
                throw new IllegalArgumentException("a path must not be empty or hold a NUL character");
            }
            String names = Arrays.stream(text.split("/"))
                    .filter(name -> !name.isEmpty() && !name.equals("."))
                    .collect(Collectors.joining("/"));
            text = text.startsWith("/") ? "/" + names : names.isEmpty() ? "." : names;
        }
    }

    /** Nearly all are, and a run makes millions. */
    private static boolean isTidy(String text) {
        char last = '/';
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next == 0 || (next == '/' && i > 0 && (last == '/' || last == '.'))) {
                return false;
            }
            last = next;
        }
        return last != '/' && last != '.';
    }

    public static HostPath parse(String text) {
        return new HostPath(text);
    }

    public boolean isAbsolute() {
        return text.startsWith("/");
    }

    /** The path {@code other} as seen from this folder. */
    public HostPath resolve(String other) {
        return new HostPath(other.startsWith("/") ? other : text + "/" + other);
    }

    /** Empty for {@code /} and {@code .}. */
    public Optional<HostPath> parent() {
        if (text.equals("/") || text.equals(".")) {
            return Optional.empty();
        }
        int slash = text.lastIndexOf('/');
        return Optional.of(new HostPath(slash < 0 ? "." : text.substring(0, Math.max(1, slash))));
    }

    public String name() {
        return text.substring(text.lastIndexOf('/') + 1);
    }

    @Override
    public int compareTo(HostPath other) {
        return text.compareTo(other.text);
    }

    @Override
    public String toString() {
        return text;
    }
}
