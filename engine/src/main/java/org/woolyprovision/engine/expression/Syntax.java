package org.woolyprovision.engine.expression;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;

/** How a template is written: Jinja's delimiters and white space rules, by the names of their options. */
public final class Syntax {
    static final String HEADER = "#jinja2:";

    private static final Map<String, Object> DEFAULTS = Map.ofEntries(
            Map.entry("block_start_string", "{%"),
            Map.entry("block_end_string", "%}"),
            Map.entry("variable_start_string", "{{"),
            Map.entry("variable_end_string", "}}"),
            Map.entry("comment_start_string", "{#"),
            Map.entry("comment_end_string", "#}"),
            Map.entry("line_statement_prefix", ""),
            Map.entry("line_comment_prefix", ""),
            Map.entry("newline_sequence", "\n"),
            Map.entry("trim_blocks", true),
            Map.entry("lstrip_blocks", false),
            Map.entry("keep_trailing_newline", false));
    private static final Pattern QUOTED = Pattern.compile("'(?:[^'\\\\]|\\\\.)*'|\"(?:[^\"\\\\]|\\\\.)*\"");

    /** Ansible's defaults. */
    public static final Syntax USUAL = new Syntax(DEFAULTS);

    private final Map<String, Object> options;
    private final Tags tags;

    private Syntax(Map<String, Object> options) {
        this.options = options;
        this.tags = Tags.of(name -> String.valueOf(options.get(name)), flag("trim_blocks"));
    }

    public static Set<String> options() {
        return DEFAULTS.keySet();
    }

    /** Whether {@code option} takes a boolean; the others take text. */
    public static boolean isFlag(String option) {
        return DEFAULTS.get(option) instanceof Boolean;
    }

    /**
     * This syntax with one option changed.
     *
     * @throws InputException for an unknown option, or a value that it cannot have
     */
    public Syntax with(String option, Object value) {
        if (!DEFAULTS.containsKey(option)) {
            throw new InputException(Diagnostic.of("unknown template option \"" + option + "\"")
                    .suggesting(option, options(), "docs/expressions.md lists the options"));
        } else if (isFlag(option) ? !(value instanceof Boolean) : !(value instanceof String)) {
            throw new InputException(
                    option + " cannot be " + Types.describe(value),
                    isFlag(option) ? "write True or False, without quotes" : "put it in quotes");
        } else if (option.endsWith("_string") && value.equals("")) {
            throw new InputException(option + " is empty", "give the characters that mark a tag");
        }
        Map<String, Object> changed = new HashMap<>(options);
        changed.put(option, option.equals("newline_sequence") ? newline(value.toString()) : value);
        return changed.equals(options) ? this : new Syntax(changed);
    }

    private static String newline(String written) {
        String newline = written.replace("\\r", "\r").replace("\\n", "\n");
        if (!newline.matches("\r\n?|\n")) {
            throw new InputException("newline_sequence is not a line's end", "write '\\n', '\\r' or '\\r\\n'");
        }
        return newline;
    }

    /** With the options of the header that {@code source} starts with, if it has one. */
    Syntax withHeader(Source source) {
        Span header = source.span(0, headerLength(source.text()));
        if (header.end() == 0 && source.text().startsWith(HEADER)) {
            throw source.span(0, HEADER.length()).error("nothing follows this header", "end its line");
        }
        return header.locate(() -> {
            Syntax syntax = this;
            if (header.end() > 0) {
                for (String pair :
                        source.text().substring(HEADER.length(), header.end()).split(",", -1)) {
                    String[] parts = pair.split(":", 2);
                    if (parts.length < 2) {
                        throw new InputException(
                                "an option in this header has no value",
                                "write \"#jinja2: trim_blocks: False, lstrip_blocks: True\"");
                    }
                    syntax = syntax.with(parts[0].strip(), literal(parts[0].strip(), parts[1].strip()));
                }
            }
            if (Set.copyOf(syntax.openings()).size() < 3) {
                throw new InputException(
                        "two kinds of tag start with the same characters",
                        "give blocks, variables and comments a start string each");
            }
            return syntax;
        });
    }

    static int headerLength(String text) {
        return text.startsWith(HEADER) ? text.indexOf('\n') + 1 : 0;
    }

    private static Object literal(String option, String text) {
        if (text.equals("True") || text.equals("False")) {
            return text.equals("True");
        } else if (QUOTED.matcher(text).matches()) {
            return Literals.unescape(text.substring(1, text.length() - 1));
        } else if (text.equals("None") && option.endsWith("_prefix")) {
            return "";
        }
        throw new InputException(
                "the value of " + option + " in this header is not a Python literal",
                "write True, False, or text in quotes");
    }

    /** Whether {@code text} is anything but literal text. */
    boolean marksUp(String text) {
        return text.startsWith(HEADER) || openings().stream().anyMatch(text::contains);
    }

    private List<String> openings() {
        return List.of(text("variable_start_string"), text("block_start_string"), text("comment_start_string"));
    }

    boolean flag(String option) {
        return options.get(option) instanceof Boolean flag && flag;
    }

    String text(String option) {
        return String.valueOf(options.get(option));
    }

    Tags tags() {
        return tags;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Syntax syntax && options.equals(syntax.options);
    }

    @Override
    public int hashCode() {
        return options.hashCode();
    }
}
