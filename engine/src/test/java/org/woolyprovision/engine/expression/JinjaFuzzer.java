package org.woolyprovision.engine.expression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;

/** Any template gives a result, or an error with its place. It has no lookups, and so runs nothing. */
public final class JinjaFuzzer {
    private static final Scope SCOPE = Scope.of(Map.of(
            "s", "gpu01 é", "n", 7L, "f", 2.5, "l", List.of(1L, "a", List.of()), "d", Map.of("k", Map.of("x", true))));

    private static final List<String> VALUES = List.of(
            ("s n f l d none true gone omit 0 (-1) 65 2147483648 9223372036854775807 (-9223372036854775807-1) 1e308 (-0.0)"
                            + " ('nan'|float) ('inf'|float) '' '%' '(' '\\\\' '{0}{a}' '%s%(k)d' '1.2-a' '-7' '/a/../b' 'utf-16' '2024-02-30' '%Y%j%z'"
                            + " [] {} () [none] [[1,2],[3]] [d,d] [{}] [s,n] {1:2} range(3) range ('2020-01-02'|to_datetime('%Y-%m-%d'))"
                            + " s.encode() '\uD83D\uDE80' 'k.x' 'upper' 'eq' 'sha1'")
                    .split(" "));

    private JinjaFuzzer() {}

    /** Bytes alone seldom make a call that parses, so an input that starts with 1 to 4 chooses a builtin and its values. */
    private static String call(byte[] input) {
        int kind = input[0] - 1;
        List<String> names =
                List.of(Library.FILTERS, Library.TESTS, Library.METHODS, Library.FUNCTIONS).get(kind).names().stream()
                        // It is slow on purpose.
                        .filter(name -> !name.equals("password_hash"))
                        .toList();
        List<String> values = IntStream.range(2, Math.min(input.length, 7))
                .mapToObj(at -> VALUES.get((input[at] & 0xff) % VALUES.size()))
                .toList();
        return "{{ " + List.of("%s | ", "%s is ", "(%s).", "").get(kind).formatted(values.get(0))
                + names.get((input[1] & 0xff) % names.size()) + "("
                + String.join(", ", values.subList(1, values.size())) + ") }}";
    }

    public static void fuzzerTestOneInput(byte[] input) {
        String text = input.length > 2 && input[0] < 5 && input[0] > 0 ? call(input) : new String(input, UTF_8);
        try {
            Template template = input.length % 2 == 0
                    ? Template.parseFile(text, "a.j2")
                    : Template.parse(text, new SourceRange("site.yml", 1, 1, 1, ""));
            template.render(SCOPE);
        } catch (InputException refusal) {
            assertThat(refusal.diagnostics())
                    .isNotEmpty()
                    .allMatch(fault -> fault.source().isPresent());
        } catch (UnknownValueException needsAHost) {
            assertThat(needsAHost.getMessage()).isNotEmpty();
        }
    }
}
