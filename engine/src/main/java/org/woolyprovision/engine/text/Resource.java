package org.woolyprovision.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** Reads a text that is packed beside a class. */
public final class Resource {
    private Resource() {}

    public static String text(Class<?> owner, String name) {
        try (InputStream in = Objects.requireNonNull(
                owner.getResourceAsStream(name), () -> name + " is not beside " + owner.getName())) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
