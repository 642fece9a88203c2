package org.woolyprovision.engine.expression;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Powers, logarithms, and sizes with units. */
final class MathFilters {
    private static final String UNITS = "BKMGTPEZY";
    private static final List<String> PREFIXES =
            List.of("", "kilo", "mega", "giga", "tera", "peta", "exa", "zeta", "yotta");
    private static final Pattern SIZE = Pattern.compile("(\\d*\\.?\\d+)(?:\\s*([A-Za-z]+))?\\s*");

    private MathFilters() {}

    static void addTo(Library filters) {
        filters.add("pow", "y", call -> Arithmetic.apply(input(call), "**", call.get("y")));
        filters.add("root", "base?", call -> {
            double base = Types.real(call.get("base", 2L), "the root's base");
            return finite(call, base == 2 ? Math.sqrt(input(call)) : Math.pow(input(call), 1 / base));
        });
        filters.add("log", "base?", call -> {
            double base = Types.real(call.get("base", Math.E), "the logarithm's base");
            return finite(
                    call, base == 10 ? Math.log10(input(call)) : Math.log(input(call)) / finite(call, Math.log(base)));
        });
        filters.add("human_readable", "isbits? unit?", MathFilters::readable);
        filters.add("human_to_bytes", "default_unit? isbits?", MathFilters::toBytes);
        filters.add("filesizeformat", "binary?", MathFilters::fileSize);
    }

    private static double input(Call call) {
        return Types.real(call.input(), call.inputTitle());
    }

    private static double finite(Call call, double result) {
        if (!Double.isFinite(result)) {
            throw call.error("has no finite real result here", "check the number and the base");
        }
        return result;
    }

    private static String readable(Call call) {
        double size = input(call);
        String unit = call.get("unit") == null ? null : call.string("unit").toUpperCase(Locale.ROOT);
        int power = UNITS.length() - 1;
        while (power > 0
                && (unit == null ? size < Math.pow(1024, power) : !unit.equals(UNITS.substring(power, power + 1)))) {
            power--;
        }
        String word = call.flag("isbits") ? "bits" : "Bytes";
        return PercentFormat.apply("%.2f ", size / Math.pow(1024, power))
                + (power == 0 ? word : UNITS.charAt(power) + word.substring(0, 1));
    }

    private static long toBytes(Call call) {
        Matcher size = SIZE.matcher(call.text());
        if (!size.matches()) {
            throw call.error(
                    "got " + Types.describe(call.input()) + " that is not a size", "write it as 512, 1.5G or 10 MB");
        }
        String unit =
                size.group(2) != null ? size.group(2) : call.flag("default_unit") ? call.string("default_unit") : "B";
        int power = UNITS.indexOf(Character.toUpperCase(unit.charAt(0)));
        boolean bits = call.flag("isbits");
        boolean known = power >= 0
                && (unit.length() == 1
                        || (power > 0 && unit.equals(UNITS.charAt(power) + (bits ? "b" : "B")))
                        || unit.equalsIgnoreCase(PREFIXES.get(power) + (bits ? "bit" : "byte")));
        if (!known) {
            throw call.error(
                    "does not know this unit", bits ? "write K, Kb, M, Mb and so on" : "write K, KB, M, MB and so on");
        }
        return Types.truncate(Math.rint(Double.parseDouble(size.group(1)) * Math.pow(1024, power)));
    }

    private static String fileSize(Call call) {
        Double parsed = call.input() instanceof String text ? NumberText.real(text) : null;
        double size = parsed != null ? parsed : input(call);
        double base = call.flag("binary") ? 1024 : 1000;
        if (size < base) {
            return size == 1 ? "1 Byte" : Types.truncate(size) + " Bytes";
        }
        int power = 1;
        while (power < UNITS.length() - 1 && size >= Math.pow(base, power + 1)) {
            power++;
        }
        String unit = call.flag("binary") ? UNITS.charAt(power) + "iB" : power == 1 ? "kB" : UNITS.charAt(power) + "B";
        return PercentFormat.apply("%.1f ", base * size / Math.pow(base, power + 1)) + unit;
    }
}
