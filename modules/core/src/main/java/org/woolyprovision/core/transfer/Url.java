package org.woolyprovision.core.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Optional;
import java.util.regex.Pattern;
import org.woolyprovision.engine.plan.HostPath;

/** An http, https, ftp or file address. */
record Url(String text) {
    private static final Pattern FORM = Pattern.compile(
            "(?i)(?:(?:https?|ftp)://[^/?#\\s]+|(file):(?://(?:localhost)?)?(?=/))([^?#\\p{Cntrl}]*)\\P{Cntrl}*");

    Url {
        if (!is(text)) {
            throw new IllegalArgumentException(
                    "a URL starts with http://, https://, ftp:// or file:///, and is one line");
        }
    }

    static Url parse(String text) {
        return new Url(text.strip());
    }

    static boolean is(String text) {
        return FORM.matcher(text.strip()).matches();
    }

    /** The path on the host, for a {@code file} address. */
    Optional<HostPath> file() {
        return Optional.of(FORM.matcher(text).replaceFirst("$2"))
                .filter(path -> text.regionMatches(true, 0, "file", 0, "file".length()))
                .map(path -> new HostPath(decoded(path)));
    }

    static String decoded(String text) {
        return URLDecoder.decode(text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
    }

    /** What a download from {@code address}, which may be relative, is called. */
    static String fileName(String address) {
        String name = address.replaceFirst("[?#].*", "")
                .replaceFirst("^(\\w+:)?//[^/]*", "")
                .replaceFirst(".*/", "");
        return name.isEmpty() ? "index.html" : name;
    }

    /** Without a password or a token. */
    @Override
    public String toString() {
        return text.replaceFirst("[?#].*", "").replaceFirst("//[^/]*@", "//");
    }
}
