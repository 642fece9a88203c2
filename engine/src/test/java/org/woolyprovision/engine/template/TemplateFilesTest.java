package org.woolyprovision.engine.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.LazyMap;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UndefinedException;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.input.InputLog;

class TemplateFilesTest {
    private static final UnknownValueException UNKNOWN = new UnknownValueException("the command has not run");
    private static final Scope SCOPE = Scope.of(Map.of(
            "size",
            120000L,
            "share",
            0.25,
            "on",
            true,
            "text",
            "it's <${size}>",
            "names",
            Arrays.asList("a", "b c", null),
            "config",
            new TreeMap<>(Map.of("port", 443L, "class", "gpu")),
            "result",
            new LazyMap(Map.of(
                    "rc", () -> 0L,
                    "stdout",
                            () -> {
                                throw UNKNOWN;
                            },
                    "derived",
                            () -> {
                                throw UndefinedException.variable("base", List.of());
                            }))));

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvFileSource(resources = "freemarker-output.txt", delimiterString = " ==> ", quoteCharacter = '`')
    void freeMarkerRendersPlainData(String template, String expected) throws IOException {
        assertThat(render("a.html.ftl", template)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvFileSource(resources = "freemarker-errors.txt", delimiterString = " ==> ", quoteCharacter = '`')
    void freeMarkerErrorsAreOneLocatedLine(String template, String expected) {
        assertThatThrownBy(() -> render("a.ftl", "first\n" + template))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("a.ftl:2:")
                .hasMessageContaining(expected)
                .message()
                .doesNotContain("\n", "freemarker.", "FTL stack");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "${result.stdout}",
                "${(result.stdout)!'a'}",
                "${result.stdout???c}",
                "${quote(result.stdout)}",
                "<#attempt>${result.stdout}<#recover></#attempt>"
            })
    void nothingInFreeMarkerCatchesAnUnknownValue(String template) {
        assertThatThrownBy(() -> render("a.ftl", template)).isSameAs(UNKNOWN);
    }

    @Test
    void anIncludedFileIsAnInputAndSoIsOneThatWouldHideIt() throws IOException {
        Path part = Files.writeString(folder.resolve("part.j2"), "{{ size }}");
        Path main = Files.writeString(folder.resolve("main.j2"), "{% include 'part.j2' %}");
        InputLog log = new InputLog();

        assertThat(log.during(() -> TemplateFiles.render(main, SCOPE))).isEqualTo("120000");

        assertThat(log.digests())
                .containsEntry(part, InputLog.digest(part))
                .containsEntry(folder.resolve("templates/part.j2"), InputLog.MISSING);
    }

    @Test
    void anErrorInAnIncludedFilePointsIntoThatFile() throws IOException {
        Files.writeString(folder.resolve("part.j2"), "\n{% macro show() %}{{ size }}{% endmacro %}");

        assertThatThrownBy(() -> render("a.j2", "{% import 'part.j2' as part %}{{ part.show() }}"))
                .hasMessageContaining("part.j2:2:22")
                .hasMessageContaining("with context");
    }

    @Test
    void anyOtherNameIsJinja() throws IOException {
        assertThat(render("motd", "{{ size }} ${size}\n")).isEqualTo("120000 ${size}\n");
        assertThatThrownBy(() -> render("a.j2", "{{ result.stdout }}")).isSameAs(UNKNOWN);
    }

    @Test
    void aByteOrderMarkAndWindowsNewlinesMakeNoDifference() throws IOException {
        assertThat(render("a.ftl", "\uFEFF[#ftl]\r\n#!/bin/sh\r\n[#if on]\r\n[=size]\r\n[/#if]\r\n"))
                .isEqualTo("#!/bin/sh\n120000\n");
        assertThat(render("a.j2", "\uFEFF#!/bin/sh\r\n{% if on %}\r\n{{ size }}\r\n{% endif %}\r\n"))
                .isEqualTo("#!/bin/sh\n120000\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ISO-8859-1", "UTF-16", "UTF-16LE"})
    void otherEncodingsAreRefused(String encoding) throws IOException {
        Path file = Files.write(folder.resolve("a.j2"), "café".getBytes(encoding));

        assertThatThrownBy(() -> TemplateFiles.render(file, Scope.of(Map.of())))
                .hasMessageContaining("a.j2:1:")
                .hasMessageContaining("save it as UTF-8");
    }

    @Test
    void aFileThatCannotBeReadIsNamed() {
        assertThatThrownBy(() -> TemplateFiles.render(folder.resolve("gone.j2"), Scope.of(Map.of())))
                .hasMessageContaining("gone.j2 does not exist");
        assertThatThrownBy(() -> TemplateFiles.render(folder, Scope.of(Map.of())))
                .hasMessageContaining("cannot read the template");
    }

    @Test
    void aMacroThatNeverEndsIsAnOrdinaryError() {
        assertThatThrownBy(() -> render("a.ftl", "<#macro again><@again/></#macro><@again/>"))
                .hasMessageContaining("calls itself");
    }

    @Test
    void aChangedFileIsParsedAgain() throws IOException {
        assertThat(render("a.j2", "one")).isEqualTo("one");
        assertThat(render("a.j2", "two")).isEqualTo("two");
    }

    @Test
    void aTemplateMayBeInAZip() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("bundle.zip"), Map.of("create", "true"))) {
            Path file = Files.writeString(zip.getPath("/a.ftl"), "${size}");

            assertThat(TemplateFiles.render(file, SCOPE)).isEqualTo("120000");
        }
    }

    private String render(String name, String content) throws IOException {
        return TemplateFiles.render(Files.writeString(folder.resolve(name), content), SCOPE);
    }
}
