package org.woolyprovision.engine.template;

import freemarker.core.InvalidReferenceException;
import freemarker.core.ParseException;
import freemarker.core.TemplateClassResolver;
import freemarker.template.Configuration;
import freemarker.template.Template;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Objects;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Limits;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UndefinedException;

/** A parsed {@code .ftl} file, which can reach its variables and nothing else. */
final class FreeMarkerTemplate {
    private static final Configuration ANGLE_BRACKETS =
            configuration(Configuration.ANGLE_BRACKET_TAG_SYNTAX, Configuration.DOLLAR_INTERPOLATION_SYNTAX);
    private static final Configuration SQUARE_BRACKETS =
            configuration(Configuration.SQUARE_BRACKET_TAG_SYNTAX, Configuration.SQUARE_BRACKET_INTERPOLATION_SYNTAX);
    private static final Pattern SQUARE_HEADER = Pattern.compile("\\s*\\[#ftl\\b");
    private static final Pattern REFUSED =
            Pattern.compile("\\b(eval|interpret|new|api|include|import|get_optional_template|getOptionalTemplate)\\b");

    private final TemplateText text;
    private final Template template;

    private FreeMarkerTemplate(TemplateText text, Template template) {
        this.text = text;
        this.template = template;
    }

    static FreeMarkerTemplate parse(TemplateText text) {
        try {
            Template template = compile(text.name(), text.content());
            checkRefusedFeatures(text);
            return new FreeMarkerTemplate(text, template);
        } catch (StackOverflowError e) {
            throw new InputException("the template " + text.name() + " is nested too deeply", "simplify it");
        } catch (ParseException e) {
            throw new InputException(
                    Diagnostic.of(gist(e.getEditorMessage()))
                            .at(text.range(
                                    e.getLineNumber(),
                                    e.getColumnNumber(),
                                    e.getEndLineNumber(),
                                    e.getEndColumnNumber()))
                            .withRemedy(
                                    isSquare(text.content())
                                            ? "correct the FreeMarker syntax, or put literal text between [#noparse] and [/#noparse]"
                                            : "correct the FreeMarker syntax; to keep a shell's ${...} literal, start the file with [#ftl] and write [=x]"));
        }
    }

    String render(Scope scope) {
        FreeMarkerData data = new FreeMarkerData();
        Writer output = new LimitedText();
        try {
            template.process(data.variables(scope), output);
            return output.toString();
        } catch (InvalidReferenceException e) {
            throw data.explainMissing(Objects.requireNonNullElse(e.getBlamedExpressionString(), "a value"))
                    .orAt(range(e));
        } catch (TemplateException e) {
            if (e.getCause() instanceof UndefinedException undefined) {
                throw undefined.orAt(range(e));
            }
            throw new InputException(Diagnostic.of(gist(e.getMessageWithoutStackTop()))
                    .at(range(e))
                    .withRemedy("check the values that are used here, and their types"));
        } catch (OutOfMemoryError e) {
            throw Limits.outOfMemory();
        } catch (StackOverflowError e) {
            throw new InputException(
                    "the template " + text.name() + " calls itself without end",
                    "give its macros and functions a case that stops");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * FreeMarker has no switch for these features and no public syntax tree. So each name is misspelt in a copy: in
     * text, a comment or a variable's name that does no harm, and anywhere else the parser stops at it.
     */
    private static void checkRefusedFeatures(TemplateText text) {
        String misspelt = REFUSED.matcher(text.content())
                .replaceAll(word -> "q" + word.group().substring(1));
        if (misspelt.equals(text.content())) {
            return;
        }
        try {
            compile(text.name(), misspelt);
        } catch (ParseException e) {
            SourceRange place =
                    text.range(e.getLineNumber(), e.getColumnNumber(), e.getEndLineNumber(), e.getEndColumnNumber());
            Matcher word = REFUSED.matcher(place.text());
            String feature = word.find(Math.min(place.column() - 1, place.text().length()))
                    ? "\"" + word.group() + "\""
                    : "this";
            throw new InputException(
                    Diagnostic.of(feature + " is not allowed in a FreeMarker template")
                            .at(place)
                            .withRemedy(
                                    "a template cannot run data as code, load classes or read other files; pass what it needs as a variable"));
        }
    }

    private static Template compile(String name, String content) throws ParseException {
        try {
            return new Template(name, content, isSquare(content) ? SQUARE_BRACKETS : ANGLE_BRACKETS);
        } catch (ParseException e) {
            throw e;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isSquare(String content) {
        return SQUARE_HEADER.matcher(content).lookingAt();
    }

    private SourceRange range(TemplateException e) {
        return text.range(
                Objects.requireNonNullElse(e.getLineNumber(), 0),
                Objects.requireNonNullElse(e.getColumnNumber(), 0),
                Objects.requireNonNullElse(e.getEndLineNumber(), 0),
                Objects.requireNonNullElse(e.getEndColumnNumber(), 0));
    }

    /** FreeMarker's message on one line, without its tips, token lists, Java class names and second copy of the place. */
    private static String gist(String message) {
        return message.split(
                        "\\n----|\\nThe blamed expression|,? but was expecting|\\s*Was expecting|\\s*Help \\(latest",
                        2)[0]
                .replaceAll(" ?\\(wrapper: [^)]*\\)|\\s*\\[in template \".*?\" at line \\d+, column \\d+]|==> ", "")
                .replaceAll("\\s+", " ")
                .strip();
    }

    private static Configuration configuration(int tagSyntax, int interpolationSyntax) {
        Configuration configuration = new Configuration(Configuration.VERSION_2_3_34);
        configuration.setTagSyntax(tagSyntax);
        configuration.setInterpolationSyntax(interpolationSyntax);
        configuration.setNumberFormat("computer");
        configuration.setBooleanFormat("c");
        configuration.setLocale(Locale.US);
        configuration.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
        configuration.setTabSize(1);
        configuration.setRecognizeStandardFileExtensions(false);
        configuration.setAutoEscapingPolicy(Configuration.DISABLE_AUTO_ESCAPING_POLICY);
        configuration.setNewBuiltinClassResolver(TemplateClassResolver.ALLOWS_NOTHING_RESOLVER);
        configuration.setAPIBuiltinEnabled(false);
        configuration.setFallbackOnNullLoopVariable(false);
        configuration.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
        configuration.setLogTemplateExceptions(false);
        configuration.setAttemptExceptionReporter((exception, environment) -> {});
        // So that an UnknownValueException passes through everything, <#attempt> included.
        configuration.setWrapUncheckedExceptions(false);
        return configuration;
    }

    private static final class LimitedText extends Writer {
        private final StringBuilder text = new StringBuilder();

        @Override
        public void write(char[] characters, int start, int count) {
            Limits.characters((double) text.length() + count);
            text.append(characters, start, count);
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}

        @Override
        public String toString() {
            return text.toString();
        }
    }
}
