package org.woolyprovision.engine.expression;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.woolyprovision.engine.diagnostic.InputException;

class LibraryTest {
    private static final List<Library> LIBRARIES =
            List.of(Library.FILTERS, Library.TESTS, Library.METHODS, Library.FUNCTIONS);
    private static final List<Object> SAMPLES = Arrays.asList(
            null,
            true,
            -1L,
            Long.MIN_VALUE,
            Double.NaN,
            "",
            "a%s{}\\",
            List.of(),
            Arrays.asList(1L, null),
            Map.of("a", "b"));

    @Test
    void noBuiltinAnswersWrongTypesWithAJavaException() {
        Map<String, RuntimeException> escaped = new TreeMap<>();
        for (Library library : LIBRARIES) {
            for (String name : library.names()) {
                Builtin builtin = library.get(name);
                for (List<Object> arguments : argumentsFor(builtin.signature())) {
                    for (Object input : SAMPLES) {
                        RuntimeException failure = failureOf(builtin, input, arguments);
                        if (failure != null && !(failure instanceof InputException)) {
                            escaped.putIfAbsent(
                                    name, new IllegalStateException(input + " " + arguments + ": " + failure));
                        }
                    }
                }
            }
        }
        assertThat(escaped).isEmpty();
    }

    @Test
    void theManualNamesEveryBuiltin() throws IOException {
        String manual = Files.readString(Path.of("../docs/expressions.md"));

        assertThat(LIBRARIES.stream()
                        .flatMap(library -> library.names().stream())
                        .filter(name -> !manual.contains("`" + name + "`") && !manual.contains("`" + name + "(")))
                .isEmpty();
    }

    private static List<List<Object>> argumentsFor(Signature signature) {
        int most = signature.positional() + (signature.takesMore() ? 1 : 0);
        return IntStream.rangeClosed(signature.required(), most)
                .boxed()
                .flatMap(count -> SAMPLES.stream().map(sample -> Collections.nCopies(count, sample)))
                .distinct()
                .toList();
    }

    private static RuntimeException failureOf(Builtin builtin, Object input, List<Object> arguments) {
        try {
            Values.text(builtin.call(input, arguments, Map.of()));
            return null;
        } catch (RuntimeException e) {
            return e;
        }
    }
}
