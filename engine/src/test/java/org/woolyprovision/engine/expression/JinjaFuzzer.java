package org.woolyprovision.engine.expression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;

/** Any template gives a result, or an error with its place. It has no lookups, and so runs nothing. */
public final class JinjaFuzzer {
    private static final Scope SCOPE = Scope.of(Map.of(
            "s", "gpu01 é", "n", 7L, "f", 2.5, "l", List.of(1L, "a", List.of()), "d", Map.of("k", Map.of("x", true))));

    private JinjaFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String text = new String(input, UTF_8);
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
