package org.woolyprovision.wooly.client;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.input.BoundedInputStream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.plan.TaskFailure;

/** Fetches one file over HTTP to the control machine, through the proxy that the environment names. */
final class Download {
    private static final int PATIENCE_MILLIS = 60_000;
    private static final long MOST_BYTES = (long) LibraryArchive.MOST_GIBIBYTES << 30;
    private static final int MOST_REDIRECTS = 10;
    private static final int HIGHEST_PORT = 65535;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final Pattern PROXY =
            Pattern.compile("(?:http://)?(?:[^/]*@)?([\\w.-]+|\\[[\\p{XDigit}:]+])(?::(\\d{1,5}))?/?");

    private Download() {}

    static URI address(String text) {
        // The text is never shown, since it may hold a token.
        return parse(text)
                .filter(Download::isUsable)
                .orElseThrow(
                        () -> new InputException(
                                "the client libraries' URL is not an http or https address without a password",
                                "correct wooly_client_url or wooly_client_releases; a local folder or archive goes in wooly_client_source"));
    }

    // Java's own redirects stop between http and https, and keep the first address's proxy.
    static void fetch(URI address, Path to) {
        try {
            URI next = address;
            for (int hops = 0; hops <= MOST_REDIRECTS; hops++) {
                HttpURLConnection connection =
                        (HttpURLConnection) next.toURL().openConnection(proxyFor(next, System.getenv()));
                try {
                    connection.setConnectTimeout(PATIENCE_MILLIS);
                    connection.setReadTimeout(PATIENCE_MILLIS);
                    connection.setInstanceFollowRedirects(false);
                    connection.setRequestProperty("Accept", "*/*");
                    if (!REDIRECTS.contains(connection.getResponseCode())) {
                        save(connection, to);
                        return;
                    }
                    next = redirected(next, Objects.requireNonNullElse(connection.getHeaderField("Location"), ""));
                } finally {
                    connection.disconnect();
                }
            }
            throw failure(address, "the server redirects without end");
        } catch (UnknownHostException e) {
            throw failure(address, "the name " + e.getMessage() + " is not known");
        } catch (IOException e) {
            throw failure(address, String.valueOf(e.getMessage()));
        }
    }

    static URI redirected(URI from, String location) throws IOException {
        URI to = parse(location)
                .map(from::resolve)
                .filter(Download::isUsable)
                .orElseThrow(() -> new IOException("the server redirects to something other than an http address"));
        // With no published checksums, TLS is all that vouches for code which every Wooly job loads.
        if ("https".equals(from.getScheme()) && !"https".equals(to.getScheme())) {
            throw new IOException("the server redirects from https to http");
        }
        return to;
    }

    private static void save(HttpURLConnection connection, Path to) throws IOException {
        if (connection.getResponseCode() == HttpURLConnection.HTTP_PROXY_AUTH) {
            throw new IOException("the proxy wants a password, which is not supported");
        }
        if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
            throw new IOException("the server answered " + connection.getResponseCode());
        }
        requireBearable(connection.getContentLengthLong());
        try (InputStream in = BoundedInputStream.builder()
                .setInputStream(connection.getInputStream())
                .setMaxCount(MOST_BYTES + 1)
                .get()) {
            long size = Files.copy(in, to);
            requireBearable(size);
            if (size < connection.getContentLengthLong()) {
                throw new IOException("the download was cut short");
            }
        }
    }

    private static void requireBearable(long size) throws IOException {
        if (size > MOST_BYTES) {
            throw new IOException("it is larger than " + LibraryArchive.MOST_GIBIBYTES + " GiB");
        }
    }

    static TaskFailure failure(URI address, String cause) {
        String withoutTokens = (address + " failed: " + cause).replaceAll("\\?\\S*", "");
        return new TaskFailure(
                "the download of " + withoutTokens
                        + ".\nCheck the tag or URL and this machine's network, or fetch the libraries yourself and set wooly_client_source.");
    }

    static Proxy proxyFor(URI address, Map<String, String> environment) {
        UnaryOperator<String> setting = name -> environment
                .getOrDefault(name, environment.getOrDefault(name.toUpperCase(Locale.ROOT), ""))
                .strip()
                .toLowerCase(Locale.ROOT);
        String host = String.valueOf(address.getHost()).toLowerCase(Locale.ROOT);
        String variable = address.getScheme() + "_proxy";
        boolean direct = Stream.of(("localhost,127.0.0.1,[::1]," + setting.apply("no_proxy")).split("[, ]+"))
                .map(entry -> entry.replaceFirst("^\\*?\\.", "").replaceFirst(":" + address.getPort() + "$", ""))
                .anyMatch(entry -> entry.equals("*") || host.equals(entry) || host.endsWith("." + entry));
        if (direct || setting.apply(variable).isEmpty()) {
            return Proxy.NO_PROXY;
        }
        Matcher proxy = PROXY.matcher(setting.apply(variable));
        int port = proxy.matches() ? Integer.parseInt(Objects.requireNonNullElse(proxy.group(2), "80")) : 0;
        if (port < 1 || port > HIGHEST_PORT) {
            throw failure(address, variable + " is not of the form http://HOST:PORT");
        }
        return new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxy.group(1), port));
    }

    private static Optional<URI> parse(String text) {
        try {
            return Optional.of(new URI(text.strip().replaceFirst("#.*", "")));
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    private static boolean isUsable(URI address) {
        return address.getHost() != null
                && address.getUserInfo() == null
                && address.getPort() <= HIGHEST_PORT
                && List.of("http", "https").contains(String.valueOf(address.getScheme()));
    }
}
