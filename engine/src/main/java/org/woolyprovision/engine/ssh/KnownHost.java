package org.woolyprovision.engine.ssh;

import java.nio.file.Path;
import java.util.Optional;

/** One line of a known_hosts file. */
record KnownHost(Kind kind, HostPatterns hosts, KeyBlob key, Path file, int line) {

    enum Kind {
        KEY,
        AUTHORITY,
        REVOKED
    }

    /** Like OpenSSH, passes over comments and lines that it cannot read. */
    static Optional<KnownHost> parse(String text, Path file, int line) {
        String[] first = text.split("[ \t]+", 2);
        Kind kind = switch (first[0]) {
            case "@cert-authority" -> Kind.AUTHORITY;
            case "@revoked" -> Kind.REVOKED;
            default -> Kind.KEY;
        };
        String[] fields = kind == Kind.KEY || first.length < 2 ? first : first[1].split("[ \t]+", 2);
        if (fields.length < 2 || fields[0].startsWith("#") || fields[0].startsWith("@")) {
            return Optional.empty();
        }
        return KeyBlob.parse(fields[1]).map(key -> new KnownHost(kind, new HostPatterns(fields[0]), key, file, line));
    }

    boolean is(Kind wanted, KeyBlob candidate) {
        return kind == wanted && key.equals(candidate);
    }

    String place() {
        return file + ":" + line;
    }
}
