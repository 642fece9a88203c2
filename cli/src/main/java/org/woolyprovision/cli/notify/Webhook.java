package org.woolyprovision.cli.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Duration;
import java.util.Base64;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import org.woolyprovision.cli.settings.UserPaths;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.local.Reasons;

/** Posts the news as JSON. Whoever knows the URL can post too, so it comes from a file and is in no message. */
public record Webhook(Path file, Consumer<String> warn) implements Channel {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    public static Webhook in(Path folder, String file, Consumer<String> warn) {
        if (file.contains("://")) {
            throw new InputException(
                    "--notify-webhook-file takes a file, because other users can see a URL among the arguments",
                    "put the URL in a file of mode 0600, and name that");
        }
        return new Webhook(UserPaths.resolve(folder, file), warn);
    }

    @Override
    public String word() {
        return "webhook";
    }

    @Override
    public void probe() {
        try {
            request();
            if (Files.getPosixFilePermissions(file).contains(PosixFilePermission.OTHERS_READ)) {
                warn.accept("every user can read the webhook's URL in " + file + "; chmod 600 it");
            }
        } catch (IOException e) {
            throw new InputException(Reasons.of(e), "write one http or https URL in that file, and nothing else");
        }
    }

    @Override
    public void send(News news) throws IOException {
        int status = post(request()
                .POST(HttpRequest.BodyPublishers.ofString(Json.write(news.json())))
                .build());
        if (status / 100 != 2) {
            throw new IOException("the server answered with status " + status);
        }
    }

    /** The client's own messages may quote the URL. It follows no redirect, which would take the news elsewhere. */
    private static int post(HttpRequest request) throws IOException {
        try {
            HttpResponse<InputStream> response = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .build()
                    .send(request, HttpResponse.BodyHandlers.ofInputStream());
            response.body().close();
            return response.statusCode();
        } catch (HttpTimeoutException e) {
            throw new IOException("the server did not answer within " + PATIENCE.toSeconds() + " s");
        } catch (SSLException e) {
            throw new IOException("TLS failed; check that Java trusts the server's certificate");
        } catch (ConnectException e) {
            throw new IOException("the server cannot be reached");
        } catch (IOException | IllegalArgumentException e) {
            throw new IOException("the server gave no valid answer");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        }
    }

    private HttpRequest.Builder request() throws IOException {
        String text;
        try {
            text = Files.readString(file).replace("\uFEFF", "").strip();
        } catch (IOException e) {
            throw new IOException("cannot read the webhook's file " + file + ": " + Reasons.of(e), e);
        }
        try {
            URI url = URI.create(text);
            HttpRequest.Builder request =
                    HttpRequest.newBuilder(url).timeout(PATIENCE).header("Content-Type", "application/json");
            if (url.getUserInfo() != null) {
                byte[] login = url.getUserInfo().getBytes(UTF_8);
                request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
            }
            return request;
        } catch (IllegalArgumentException quotesTheUrl) {
            throw new IOException(file + " does not hold a webhook's URL");
        }
    }
}
