package org.woolyprovision.engine.lookup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Expression;
import org.woolyprovision.engine.expression.Lookups;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.input.InputLog;
import org.woolyprovision.engine.vault.Envelope;
import org.woolyprovision.engine.vault.Password;
import org.woolyprovision.engine.vault.Vault;

class LookupsTest {
    @TempDir
    static Path folder;

    @BeforeAll
    static void writeFiles() throws IOException {
        Files.writeString(folder.resolve("a.txt"), "text\n");
        Files.writeString(folder.resolve("[x"), "");
        Files.write(folder.resolve("binary"), new byte[] {(byte) 0xff});
        Files.writeString(folder.resolve("twice.ini"), "[s]\nkey=1\nKEY=2\n");
        Files.writeString(folder.resolve("circle.ini"), "[s]\nkey=%(key)s\nbare=5%\n");
        Files.writeString(folder.resolve("t.csv"), "a,\"open\nb,2");
        Files.writeString(folder.resolve("self.j2"), "{{ lookup('template', 'self.j2') }}");
        Files.writeString(
                folder.resolve("sealed"),
                Envelope.seal("the lookup's secret\n".getBytes(StandardCharsets.UTF_8), password()));
    }

    private static Password password() {
        return new Password(Password.DEFAULT_LABEL, "word".getBytes(StandardCharsets.UTF_8));
    }

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "lookups.txt", delimiterString = " ==> ", quoteCharacter = '`')
    void aLookupGivesItsValueOrNamesTheFault(String expression, String expected) {
        if (expected.startsWith("error: ")) {
            assertThatThrownBy(() -> evaluate(expression))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining(expected.substring("error: ".length()));
        } else {
            assertThat(evaluate(expression)).isEqualTo(expected);
        }
    }

    @Test
    void whatIsReadIsAnInputOfThePlan() {
        InputLog log = new InputLog();
        log.during(() -> evaluate("[q('file', 'a.txt'), q('fileglob', './*.csv'), q('first_found', 'binary')]"));

        assertThat(log.digests())
                .containsOnlyKeys(folder.resolve("a.txt"), folder.resolve("./t.csv"), folder.resolve("binary"));
    }

    @Test
    void anEncryptedFileIsDecrypted() {
        Vault vault = new Vault();
        vault.add(password());

        assertThat(vault.during(() -> evaluate("lookup('file', 'sealed')"))).isEqualTo("the lookup's secret");
    }

    private static String evaluate(String expression) {
        Scope scope = new Scope() {
            @Override
            public boolean has(String name) {
                return false;
            }

            @Override
            public Object get(String name) {
                throw new AssertionError(name);
            }

            @Override
            public Set<String> names() {
                return Set.of();
            }

            @Override
            public Lookups lookups() {
                return new StepLookups(LookupRun.OUTSIDE_A_RUN, List::of, folder, List.of());
            }
        };
        return Values.text(Expression.parse(expression, new SourceRange("test", 1, 1, 1, ""))
                .evaluate(scope));
    }
}
