package org.woolyprovision.core.transfer;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.woolyprovision.engine.module.Alias;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.plan.HostPath;

/** The arguments that say how a URL is asked for. */
record UrlOptions(
        @Doc("The user to log in as.") @Alias("username") Optional<String> urlUsername,
        @Doc("That user's password.") @Alias("password") Optional<String> urlPassword,

        @Doc("Whether to send the password at once, and not when the server asks.") @Default("false")
        boolean forceBasicAuth,

        @Doc("Whether to log in by Kerberos.") @Default("false")
        boolean useGssapi,

        @Doc("Whether to take a password from `~/.netrc`.") @Default("true")
        boolean useNetrc,

        @Doc("Whether to use the proxy that the environment names.") @Default("true")
        boolean useProxy,

        @Doc(CERTIFICATES) @Default("true") boolean validateCerts,

        @Doc("A PEM certificate on the host to log in with.")
        Optional<HostPath> clientCert,

        @Doc("Its key, if that is in a file of its own.") Optional<HostPath> clientKey,
        @Doc("The TLS ciphers to offer.") @Default("[]") List<String> ciphers,
        @Doc("More headers for the request.") @Default("{}") Map<String, String> headers,

        @Doc("Headers that a redirect to another host does not get: `Authorization` and `Cookie`.") @Default("[]")
        List<String> unredirectedHeaders,

        @Doc("The `User-Agent`.") @Default("ansible-httpget")
        String httpAgent,

        @Doc("Whether to unpack an answer with `Content-Encoding: gzip`.") @Default("true")
        boolean decompress,

        @Doc("Seconds that the server may stay silent.") @Default("10")
        int timeout) {
    static final String CERTIFICATES = "Whether the server's certificate must be valid.";
    private static final int USUAL_TIMEOUT = 10;

    UrlOptions {
        if (timeout < 0) {
            throw new IllegalArgumentException("\"timeout\" cannot be negative");
        }
        if (unredirectedHeaders.stream().anyMatch(name -> !name.matches("(?i)authorization|cookie"))) {
            throw new IllegalArgumentException(
                    "\"unredirected_headers\" supports only Authorization and Cookie; give the final URL instead");
        }
        if (headers.keySet().stream().anyMatch(name -> !name.matches("[\\w!#$%&'*+.^`|~-]+"))) {
            throw new IllegalArgumentException("a header's name has only letters, digits and hyphens");
        }
        if (Stream.of(
                        headers.values(),
                        urlUsername.stream().toList(),
                        urlPassword.stream().toList(),
                        ciphers,
                        List.of(httpAgent))
                .flatMap(Collection::stream)
                .anyMatch(text -> text.matches("(?s).*[\\r\\n].*"))) {
            throw new IllegalArgumentException("a header, user or password cannot hold a line break; add \"| trim\"");
        }
    }

    static UrlOptions usual(boolean validateCerts) {
        return new UrlOptions(
                Optional.empty(),
                Optional.empty(),
                false,
                false,
                true,
                true,
                validateCerts,
                Optional.empty(),
                Optional.empty(),
                List.of(),
                Map.of(),
                List.of(),
                "ansible-httpget",
                true,
                USUAL_TIMEOUT);
    }

    /** What {@code source.sh} needs to ask for {@code url}. */
    Map<String, String> variables(Url url, Map<String, String> moreHeaders) {
        Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.put("Accept-Encoding", "identity");
        all.putAll(moreHeaders);
        all.putAll(headers);
        List<String> lines = all.entrySet().stream()
                .map(header -> header.getKey() + ": " + header.getValue())
                .toList();
        boolean needsCurl = useGssapi || !ciphers.isEmpty() || !unredirectedHeaders.isEmpty();
        return Map.of(
                "TRANSFER_URL",
                url.text(),
                "TRANSFER_CURL",
                forCurl(url, lines),
                "TRANSFER_WGET",
                needsCurl ? "" : forWget(lines));
    }

    private Optional<String> user() {
        return urlUsername.filter(name -> !name.isEmpty());
    }

    private String forCurl(Url url, List<String> headerLines) {
        List<String> lines = new ArrayList<>(List.of("silent", "show-error", "fail", "location", "globoff"));
        BiConsumer<String, Object> set =
                (name, value) -> lines.add(name + " = \"" + value.toString().replaceAll("[\\\\\"]", "\\\\$0") + '"');
        set.accept("url", url.text());
        set.accept("proto", "=http,https,ftp");
        set.accept("dump-header", "/dev/stderr");
        set.accept("user-agent", httpAgent);
        set.accept("connect-timeout", timeout);
        set.accept("speed-time", timeout);
        headerLines.forEach(line -> set.accept("header", line));
        user().map(name -> name + ":" + urlPassword.orElse(""))
                .or(() -> Optional.of(":").filter(nobody -> useGssapi))
                .ifPresent(login -> set.accept("user", login));
        clientCert.ifPresent(path -> set.accept("cert", path.text().replace(":", "\\:")));
        clientKey.ifPresent(path -> set.accept("key", path));
        if (!ciphers.isEmpty()) {
            set.accept("ciphers", String.join(":", ciphers));
        }
        if (!useProxy) {
            set.accept("noproxy", "*");
        }
        new TreeMap<>(Map.of(
                        "negotiate",
                        useGssapi,
                        "anyauth",
                        user().isPresent() && !forceBasicAuth && !useGssapi,
                        "netrc-optional",
                        user().isEmpty() && useNetrc,
                        "insecure",
                        !validateCerts,
                        "compressed",
                        decompress))
                .forEach((flag, on) -> lines.add(on ? flag : ""));
        return String.join("\n", lines);
    }

    private String forWget(List<String> headerLines) {
        List<String> lines = new ArrayList<>(
                List.of("tries = 1", "hsts = off", "timeout = " + timeout, "user_agent = " + httpAgent));
        headerLines.forEach(line -> lines.add("header = " + line));
        user().ifPresent(name -> lines.addAll(List.of("user = " + name, "password = " + urlPassword.orElse(""))));
        clientCert.ifPresent(path -> lines.add("certificate = " + path));
        clientKey.ifPresent(path -> lines.add("private_key = " + path));
        new TreeMap<>(Map.of(
                        "auth_no_challenge",
                        forceBasicAuth,
                        "netrc",
                        useNetrc,
                        "use_proxy",
                        useProxy,
                        "check_certificate",
                        validateCerts))
                .forEach((flag, on) -> lines.add(flag + (on ? " = on" : " = off")));
        return String.join("\n", lines);
    }
}
