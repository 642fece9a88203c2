package org.woolyprovision.engine.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.provider.Arguments;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Template;

/** Reads the data files of the loading tests. */
public final class Cases {
    private Cases() {}

    /** Some files, and what is expected of them. */
    public record Case(Map<String, String> files, String expected) {

        /** Writes the files, and gives the first. */
        public Path writeTo(Path folder) throws IOException {
            for (Map.Entry<String, String> file : files.entrySet()) {
                Files.createDirectories(folder.resolve(file.getKey()).getParent());
                Files.writeString(folder.resolve(file.getKey()), file.getValue());
            }
            return folder.resolve(files.keySet().iterator().next());
        }

        /** Each expected line is one error, in order: {@code place | words of the summary | words of the remedy}. */
        public void assertErrorsOf(ThrowingCallable loading) {
            List<Diagnostic> found = errorsOf(loading);
            List<String> lines = expected.strip().lines().toList();
            assertThat(found).hasSameSizeAs(lines);
            for (int index = 0; index < lines.size(); index++) {
                String[] parts = lines.get(index).split("\\|");
                Diagnostic error = found.get(index);
                assertThat(error.source().map(SourceRange::toString).orElse(""))
                        .as("%s", error)
                        .endsWith(parts[0].strip());
                assertThat(error.summary()).contains(parts[1].strip());
                assertThat(error.remedy().orElseThrow()).contains(parts[2].strip());
            }
        }
    }

    public static List<Diagnostic> errorsOf(ThrowingCallable loading) {
        Throwable thrown = catchThrowable(loading);
        assertThat(thrown).isInstanceOf(InputException.class);
        return ((InputException) thrown).diagnostics();
    }

    /** A file in which {@code === title} starts a case, and {@code >>> name} one of its files or its {@code expect}. */
    public static Stream<Named<Case>> sites(Class<?> beside, String name) {
        return Arrays.stream(text(beside, name).split("(?m)^=== ")).skip(1).map(written -> {
            String[] parts = written.split("(?m)^>>> ");
            Map<String, String> files = new LinkedHashMap<>();
            Arrays.stream(parts).skip(1).map(part -> part.split("\n", 2)).forEach(part -> files.put(part[0], part[1]));
            String expected = files.remove("expect");
            return Named.of(parts[0].strip(), new Case(files, expected));
        });
    }

    /** A JSON object of inputs and their results. */
    public static Stream<Arguments> table(Class<?> beside, String name) {
        return Yaml.parse(SourceText.of(text(beside, name), name)).asMapping(name).entries().stream()
                .map(entry -> Arguments.of(entry.key(), plain(entry.value().raw())));
    }

    /** A raw value with each template as its text. */
    public static Object plain(Object raw) {
        if (raw instanceof Map<?, ?> map) {
            Map<Object, Object> copy = new LinkedHashMap<>();
            map.forEach((key, value) -> copy.put(key, plain(value)));
            return copy;
        }
        if (raw instanceof List<?> list) {
            return list.stream().map(Cases::plain).toList();
        }
        return raw instanceof Template template ? template.source() : raw;
    }

    public static String text(Class<?> beside, String name) {
        try (InputStream stream = beside.getResourceAsStream(name)) {
            return new String(stream.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
