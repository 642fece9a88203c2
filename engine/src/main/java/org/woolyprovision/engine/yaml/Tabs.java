package org.woolyprovision.engine.yaml;

import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.woolyprovision.engine.input.YamlCharacters;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.scanner.ScannerImpl;
import org.yaml.snakeyaml.tokens.ScalarToken;
import org.yaml.snakeyaml.tokens.Token;

/** YAML allows tabs between tokens and at the end of a line, and SnakeYAML does not. */
final class Tabs {
    private static final Pattern TAB_INDENT = Pattern.compile("^ *+\\t[ \\t]*+[^#]");

    private Tabs() {}

    /** The text with spaces for those tabs that are neither indentation nor part of a value. */
    static String betweenTokensAsSpaces(String text, String name, boolean json, LoaderOptions options) {
        if (text.indexOf('\t') < 0) {
            return text;
        }
        String spaced = Arrays.stream(text.split("\n", -1))
                .map(line -> json || !TAB_INDENT.matcher(line).find() ? line.replace('\t', ' ') : line)
                .collect(Collectors.joining("\n"));
        int[] original = text.codePoints().toArray();
        int[] result = spaced.codePoints().toArray();
        try {
            ScannerImpl scanner = new ScannerImpl(new YamlCharacters(spaced, name), options);
            while (!scanner.checkToken(Token.ID.StreamEnd)) {
                if (scanner.getToken() instanceof ScalarToken scalar) {
                    restore(scalar, original, result);
                }
            }
        } catch (YAMLException e) {
            // The parser meets the same fault, and reports it.
            return spaced;
        }
        return new String(result, 0, result.length);
    }

    private static void restore(ScalarToken scalar, int[] original, int[] result) {
        int start = scalar.getStartMark().getIndex();
        int end = scalar.getEndMark().getIndex();
        DumperOptions.ScalarStyle style = scalar.getStyle();
        if (style == DumperOptions.ScalarStyle.LITERAL || style == DumperOptions.ScalarStyle.FOLDED) {
            while (start < end && original[start] != '\n') {
                start++;
            }
        }
        System.arraycopy(original, start, result, start, end - start);
    }
}
