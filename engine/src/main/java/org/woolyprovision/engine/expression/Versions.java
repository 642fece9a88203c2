package org.woolyprovision.engine.expression;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.text.Numerals;

/** The {@code version} test, with Ansible's loose, strict and semantic readings. */
final class Versions {
    private static final Map<String, String> OPERATORS =
            Map.of("eq", "==", "=", "==", "ne", "!=", "<>", "!=", "lt", "<", "le", "<=", "gt", ">", "ge", ">=");
    private static final Pattern LOOSE_PART = Pattern.compile("[0-9]+|[a-z]+|[^0-9a-z.]+");
    private static final Pattern STRICT = Pattern.compile("(\\d+)\\.(\\d+)(?:\\.(\\d+))?(?:([ab]\\d+))?");
    private static final Pattern SEMANTIC =
            Pattern.compile("N\\.N\\.N(?:-([0-9A-Za-z.-]+))?(?:\\+[0-9A-Za-z.-]+)?".replace("N", "(0|[1-9]\\d*)"));

    private Versions() {}

    static boolean test(Call call) {
        String operator = call.choice(
                "operator", "eq", "==", "=", "ne", "!=", "<>", "lt", "<", "le", "<=", "gt", ">", "ge", ">=");
        if (call.get("strict") != null && call.get("version_type") != null) {
            throw call.error("got both strict and version_type", "remove strict");
        }
        if (!Types.isTruthy(call.input()) || !call.flag("version")) {
            throw call.error("got an empty version", "check that the value is set before comparing it");
        }
        String type =
                call.flag("strict") ? "strict" : call.choice("version_type", "loose", "strict", "semver", "semantic");
        String other = Values.text(call.get("version"));
        int order = type.equals("loose")
                ? compare(looseParts(call.text()), looseParts(other), false)
                : compare(releaseParts(call.text(), type), releaseParts(other, type), true);
        return Comparison.satisfies(order, OPERATORS.getOrDefault(operator, operator));
    }

    private static List<String> looseParts(String version) {
        return LOOSE_PART.matcher(version).results().map(part -> part.group()).toList();
    }

    /** Three numbers, then 1 for a release, or 0 and the parts of a pre-release, which so comes first. */
    private static List<String> releaseParts(String version, String type) {
        boolean strict = type.equals("strict");
        Matcher match = (strict ? STRICT : SEMANTIC).matcher(version);
        if (!match.matches()) {
            throw new InputException(
                    "this is not a " + type + " version", "write it like 1.2.3, or compare it as a loose version");
        }
        String preRelease = match.group(4);
        List<String> parts = new ArrayList<>(List.of(
                match.group(1),
                match.group(2),
                Objects.requireNonNullElse(match.group(3), "0"),
                preRelease == null ? "1" : "0"));
        if (preRelease != null) {
            parts.addAll(strict ? looseParts(preRelease) : List.of(preRelease.split("\\.")));
        }
        return parts;
    }

    private static int compare(List<String> first, List<String> second, boolean numbersBeforeWords) {
        return Arrays.compare(first.toArray(String[]::new), second.toArray(String[]::new), (left, right) -> {
            boolean leftIsNumber = left.matches("[0-9]+");
            if (leftIsNumber == right.matches("[0-9]+")) {
                return leftIsNumber && !Numerals.isTooLong(left + right)
                        ? new BigInteger(left).compareTo(new BigInteger(right))
                        : left.compareTo(right);
            } else if (!numbersBeforeWords) {
                throw new InputException(
                        "cannot compare these versions: one has a number where the other has letters",
                        "cut both down to their numbers first, with regex_search");
            }
            return leftIsNumber ? -1 : 1;
        });
    }
}
