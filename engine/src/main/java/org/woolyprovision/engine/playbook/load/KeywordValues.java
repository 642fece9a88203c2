package org.woolyprovision.engine.playbook.load;

import java.util.List;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Expression;
import org.woolyprovision.engine.text.Truth;
import org.woolyprovision.engine.yaml.YamlNode;
import org.woolyprovision.engine.yaml.YamlNode.Scalar;

/** Reads the kinds of single value that keywords take; {@code what} names the value in an error. */
final class KeywordValues {
    private static final Pattern VARIABLE_NAME = Pattern.compile("[A-Za-z_]\\w*");

    private KeywordValues() {}

    /** A string or a template. */
    static Object text(YamlNode node, String what) {
        Scalar scalar = node.asScalar(what);
        return scalar.isTemplate() ? scalar.template() : scalar.text();
    }

    /** Text that is needed at load, when no variable has a value yet. */
    static String literal(YamlNode node, String what) {
        Scalar scalar = node.asScalar(what);
        if (scalar.isTemplate()) {
            throw node.error(
                    "a template is not supported in " + what,
                    "write it out, and choose between alternatives with \"when\"");
        }
        if (scalar.text().isBlank() || scalar.text().contains("\0")) {
            throw node.error(what + " is blank", "give it a value");
        }
        return scalar.text();
    }

    static boolean flag(YamlNode node, String what) {
        return Truth.of(literal(node, what))
                .orElseThrow(() -> node.error(what + " must be true or false", "write true or false"));
    }

    static Object flagOrTemplate(YamlNode node, String what) {
        return node.asScalar(what).isTemplate() ? text(node, what) : flag(node, what);
    }

    /** Text that reads as a number counts as one. */
    static Object numberOrTemplate(YamlNode node, String what, boolean whole) {
        Scalar scalar = node.asScalar(what);
        if (scalar.isTemplate()) {
            return text(node, what);
        }
        String digits = String.valueOf(scalar.value()).strip();
        if (!digits.matches(whole ? "[-+]?\\d{1,9}(\\.0*)?" : "\\d{1,9}(\\.\\d*)?|\\.\\d+")) {
            throw node.error(
                    what + " must be a " + (whole ? "whole number" : "number from 0 up"),
                    "write it in digits, with no unit");
        }
        return whole ? (Object) (long) Double.parseDouble(digits) : (Object) Double.valueOf(digits);
    }

    /** One of the values that we have, out of the more that Ansible has. */
    static String oneOf(YamlNode node, String keyword, List<String> supported) {
        String text = literal(node, "\"" + keyword + "\"").replaceFirst("^ansible\\.builtin\\.", "");
        if (!supported.contains(text)) {
            throw new InputException(Diagnostic.of("\"" + keyword + ": " + text + "\" is not supported")
                    .at(node.range())
                    .suggesting(text, supported, "use " + String.join(" or ", supported)));
        }
        return text;
    }

    static String variableName(YamlNode node) {
        return variableName(literal(node, "a variable's name"), node.range());
    }

    static String variableName(String name, SourceRange place) {
        if (!VARIABLE_NAME.matcher(name).matches()) {
            throw new InputException(Diagnostic.of("\"" + name + "\" cannot be the name of a variable")
                    .at(place)
                    .withRemedy("use letters, digits and underscores, and do not start with a digit"));
        }
        return name;
    }

    static Expression condition(YamlNode node) {
        if (node instanceof YamlNode.Mapping) {
            throw node.error(
                    "YAML reads this condition as a mapping, because it holds \": \"",
                    "put the whole condition in quotes");
        }
        Scalar scalar = node.asScalar("a condition");
        if (scalar.value() instanceof Boolean constant) {
            return Expression.parse(constant.toString(), node.range());
        }
        if (scalar.unsafe()
                || !(scalar.value() instanceof String)
                || scalar.text().isBlank()) {
            throw node.error(
                    "a condition must be an expression, true or false", "write a comparison, such as count > 0");
        }

        return Expression.parse(scalar.text(), node.range());
    }
}
