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
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.plan.TaskFailure;

/** Fetches one file over HTTP to the control machine, through the proxy that the environment names. */
final class Download {
    private static final int PATIENCE_MILLIS = 60_000;

    private Download() {}

    static URI address(String text) {
        try {
            URI address = new URI(text.strip());
            if (address.getHost() != null
                    && address.getUserInfo() == null
                    && List.of("http", "https").contains(String.valueOf(address.getScheme()))) {
                return address;
            }
        } catch (URISyntaxException e) {
            // Refused below, without the text, which may hold a token.
        }
        throw new InputException(
                "the client libraries' URL is not an http or https address without a password",
                "correct wooly_client_url; a local folder or archive goes in wooly_client_source");
    }

    static void fetch(URI address, Path to) {
        try {
            HttpURLConnection connection =
                    (HttpURLConnection) address.toURL().openConnection(proxyFor(address, System.getenv()));
            connection.setConnectTimeout(PATIENCE_MILLIS);
            connection.setReadTimeout(PATIENCE_MILLIS);
            if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
                throw failure(address, "the server answered " + connection.getResponseCode());
            }
            try (InputStream in = connection.getInputStream()) {
                if (Files.copy(in, to) < connection.getContentLengthLong()) {
                    throw failure(address, "the download was cut short");
                }
            }
        } catch (UnknownHostException e) {
            throw failure(address, "the name " + e.getMessage() + " is not known");
        } catch (IOException e) {
            throw failure(address, String.valueOf(e.getMessage()));
        }
    }

    static TaskFailure failure(URI address, String cause) {
        String withoutToken = address.toString().replaceFirst("\\?.*", "");
        return new TaskFailure(
                "could not download " + withoutToken + ": " + cause
                        + ".\nCheck the tag or URL and this machine's network, or fetch the libraries yourself and set wooly_client_source.");
    }

    static Proxy proxyFor(URI address, Map<String, String> environment) {
        UnaryOperator<String> setting = name -> environment
                .getOrDefault(name, environment.getOrDefault(name.toUpperCase(Locale.ROOT), ""))
                .strip();
        String host = String.valueOf(address.getHost());
        boolean direct = Stream.of(("localhost,127.0.0.1," + setting.apply("no_proxy")).split("[, ]+"))
                .map(entry -> entry.replaceFirst("^\\*?\\.", ""))
                .anyMatch(entry -> entry.equals("*") || host.equals(entry) || host.endsWith("." + entry));
        Matcher proxy = Pattern.compile("(?:\\w+://)?(?:.*@)?([\\w.-]+)(?::(\\d{1,5}))?/?")
                .matcher(setting.apply(address.getScheme() + "_proxy"));
        if (direct || !proxy.matches()) {
            return Proxy.NO_PROXY;
        }
        int port = proxy.group(2) == null ? 80 : Integer.parseInt(proxy.group(2));
        return new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxy.group(1), port));
    }
}
