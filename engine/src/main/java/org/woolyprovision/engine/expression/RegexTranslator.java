package org.woolyprovision.engine.expression;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.InputException;

/** Rewrites the places where Python's regular expressions and Java's read the same characters differently. */
final class RegexTranslator {
    private static final Pattern REPEAT = Pattern.compile("\\{(?:\\d+|(\\d*),\\d*)}");
    private static final Pattern NAMED_GROUP = Pattern.compile("\\(\\?P<(\\w+)>");
    private static final Pattern NAMED_REFERENCE = Pattern.compile("\\(\\?P=(\\w+)\\)");
    private static final Pattern COMMENT = Pattern.compile("\\(\\?#[^)]*\\)");
    private static final Pattern EXTENSION = Pattern.compile("\\(\\?(?:[:=!>]|<[=!]|[is]*-?[is]+:)");
    private static final Pattern FLAGS = Pattern.compile("\\(\\?([imsx]+)\\)");
    private static final Pattern SET_START = Pattern.compile("\\[(\\^?)(]?)");
    private static final Pattern OCTAL = Pattern.compile("\\\\(0[0-7]{0,2}|[0-3][0-7]{2})");
    private static final Pattern VERBOSE_FILLER = Pattern.compile("\\s+|#[^\\n]*");

    private final String python;
    private final StringBuilder java = new StringBuilder();
    private final Map<String, Integer> groupNumbers = new HashMap<>();
    private final Matcher ahead;
    private boolean multiline;
    private boolean verbose;
    private boolean inSet;
    private int groups;
    private int position;

    RegexTranslator(String python, boolean multiline) {
        this.python = python;
        this.multiline = multiline;
        this.ahead = FLAGS.matcher(python);
    }

    static InputException bad(String problem) {
        return new InputException(
                "bad regular expression: " + problem,
                "use Python's syntax; \"| regex_escape\" makes text match itself");
    }

    Map<String, Integer> groupNumbers() {
        return groupNumbers;
    }

    String translate() {
        while (take(FLAGS)) {
            multiline |= ahead.group(1).contains("m");
            verbose |= ahead.group(1).contains("x");
            java.append(ahead.group().replace("x", ""));
        }
        while (position < python.length()) {
            char character = python.charAt(position);
            java.append(
                    character == '\\' ? escape() : inSet ? setMember() : character == '(' ? group() : plain(character));
        }
        return java.toString();
    }

    private String plain(char character) {
        if (verbose && take(VERBOSE_FILLER)) {
            return "";
        } else if (character == '[' && take(SET_START)) {
            inSet = true;
            return "[" + ahead.group(1) + (ahead.group(2).isEmpty() ? "" : "\\]");
        } else if (character == '{' && take(REPEAT)) {
            return ahead.group().replace("{,", "{0,");
        }
        position++;
        // Java's multiline "^" does not match at the very end, as Python's does after a final newline.
        return character == '{' ? "\\{" : character == '^' && multiline ? "(?<![^\\n])" : String.valueOf(character);
    }

    private String setMember() {
        char character = python.charAt(position++);
        inSet = character != ']';
        return character == '[' || character == '&' ? "\\" + character : String.valueOf(character);
    }

    private String group() {
        if (take(NAMED_GROUP)) {
            // By number, because Java's group names cannot have an underscore.
            groupNumbers.put(ahead.group(1), ++groups);
            return "(";
        } else if (take(NAMED_REFERENCE)) {
            Integer number = groupNumbers.get(ahead.group(1));
            if (number == null) {
                throw bad("there is no group " + ahead.group(1));
            }
            return "(?:\\" + number + ")";
        } else if (take(COMMENT)) {
            return "";
        } else if (take(EXTENSION)) {
            return ahead.group();
        } else if (python.startsWith("(?", position)) {
            throw bad("the \"(?\" at character " + (position + 1)
                    + " is not supported; a named group is (?P<name>...), and flags go first");
        }
        groups++;
        position++;
        return "(";
    }

    private String escape() {
        if (take(OCTAL)) {
            return "\\x{" + Integer.toHexString(Integer.parseInt(ahead.group(1), 8)) + "}";
        } else if (position + 1 == python.length()) {
            throw bad("it ends in a backslash");
        }
        char letter = python.charAt(position + 1);
        position += 2;
        if (letter == 'Z' || letter == 'v' || (letter == 'b' && inSet)) {
            return letter == 'Z' ? "\\z" : letter == 'v' ? "\\x0b" : "\\x08";
        } else if (Character.isLetter(letter) && "AbBdDsSwWafnrtxu".indexOf(letter) < 0) {
            throw bad("unknown escape \\" + letter);
        } else if (letter >= '1' && letter <= '9' && letter - '0' > groups) {
            throw bad("there is no group " + letter);
        }
        return "\\" + letter;
    }

    private boolean take(Pattern pattern) {
        boolean found =
                ahead.usePattern(pattern).region(position, python.length()).lookingAt();
        position = found ? ahead.end() : position;
        return found;
    }
}
