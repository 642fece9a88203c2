package org.woolyprovision.slurm.module;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A case of a data file: a title after {@code ===}, a head, and texts under {@code --- NAME}. */
record Example(String table, String title, String head, Map<String, String> parts) {

    static Stream<Example> in(String table) {
        try (InputStream data = Example.class.getResourceAsStream(table + ".txt")) {
            return Stream.of(new String(data.readAllBytes(), UTF_8).split("(?m)^=== "))
                    .skip(1)
                    .map(text -> {
                        String[] sections = text.split("(?m)^--- ");
                        Map<String, String> parts = Stream.of(sections)
                                .skip(1)
                                .map(section -> section.split("\n", 2))
                                .collect(Collectors.toMap(section -> section[0], section -> section[1]));
                        String[] head = sections[0].split("\n", 2);
                        return new Example(table, head[0], head[1], parts);
                    });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
