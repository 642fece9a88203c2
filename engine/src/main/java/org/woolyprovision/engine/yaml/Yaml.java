package org.woolyprovision.engine.yaml;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.input.YamlCharacters;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;

/** Reads YAML and JSON as Ansible does. Every fault is an {@link InputException} with its place. */
public final class Yaml {
    private Yaml() {}

    /** The {@linkplain YamlNode#raw() raw value} of a text; {@code origin} names it in errors. */
    public static @Nullable Object value(String text, String origin) {
        return parse(SourceText.of(text, origin)).raw();
    }

    public static YamlNode read(Path file) {
        return parse(SourceText.read(file));
    }

    public static YamlNode parse(SourceText source) {
        if (source.text().stripLeading().startsWith("$ANSIBLE_VAULT;")) {
            throw new InputException(
                    Diagnostic.of("an encrypted file must be ASCII, with nothing before $ANSIBLE_VAULT")
                            .at(source.wholeLine(1))
                            .withRemedy("save it without a byte order mark, and without blanks at its start"));
        }
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        boolean json = isJson(source.text());
        String text = Tabs.betweenTokensAsSpaces(
                json ? withPlainSlashes(source.text()) : source.text(), source.name(), json, options);
        Diagnostics problems = new Diagnostics();
        Optional<YamlNode> root = problems.attempt(() -> {
            try {
                return new TreeBuilder(
                                source,
                                new ParserImpl(new YamlCharacters(text, source.name()), options),
                                json,
                                problems)
                        .document();
            } catch (MarkedYAMLException e) {
                throw new InputException(SyntaxErrors.explain(e, source));
            } catch (ReaderException e) {
                throw new InputException(SyntaxErrors.explain(e, source));
            }
        });
        root.filter(tree -> source.wasEncrypted()).ifPresent(Decrypted::conceal);
        problems.throwIfAny();
        return json && text.contains("\"__ansible_") ? JsonMarks.resolve(root.orElseThrow()) : root.orElseThrow();
    }

    /** JSON may write a slash with a backslash before it, an escape that SnakeYAML lacks. */
    private static String withPlainSlashes(String json) {
        return json.replaceAll("(\\\\\\\\)|\\\\(/)", "$1$2");
    }

    /** Ansible tries JSON first, in which {@code 1e3} is a number and tabs may indent. */
    private static boolean isJson(String text) {
        String content = text.stripLeading();
        if (!content.startsWith("{") && !content.startsWith("[")) {
            return false;
        }
        try (JsonParser parser = new JsonFactory().createParser(content)) {
            parser.nextToken();
            parser.skipChildren();
            return parser.nextToken() == null;
        } catch (IOException e) {
            return false;
        }
    }
}
