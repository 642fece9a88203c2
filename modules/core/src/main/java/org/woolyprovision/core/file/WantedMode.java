package org.woolyprovision.core.file;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;

/** The {@code mode} argument: octal, symbolic as {@code chmod} reads it, or the word {@code preserve}. */
public record WantedMode(String text) {
    private static final Pattern OCTAL = Pattern.compile("(?:0o|0*)([0-7]{1,4})");
    private static final Pattern CLAUSE = Pattern.compile("(a|[ugo]*)((?:[-+=][rwxXstugo]*)+)");
    private static final Pattern ACTION = Pattern.compile("([-+=])([rwxXstugo]*)");
    private static final String CLASSES = "ogu";

    public WantedMode {
        boolean symbolic = text.isEmpty() || Arrays.stream(text.split(",", -1)).allMatch(CLAUSE.asMatchPredicate());
        if (!symbolic && !OCTAL.matcher(text).matches() && !text.equals("preserve")) {
            throw new IllegalArgumentException("a mode is octal, such as \"0644\", or symbolic, such as \"u=rw,go=r\"");
        }
    }

    /** YAML has already turned an unquoted 0644 into the number 420. */
    static WantedMode from(Object value) {
        if (!(value instanceof Integer || value instanceof Long)) {
            return new WantedMode(Values.text(value).strip());
        }
        long bits = ((Number) value).longValue();
        if (value.toString().matches("[0-7]{3,4}")
                && !plausible(bits)
                && plausible(Long.parseLong(value.toString(), 8))) {
            throw new IllegalArgumentException("the decimal number " + bits + " is the mode 0"
                    + Long.toOctalString(bits) + "; write \"0" + bits + "\", with the quotes");
        }
        return new WantedMode(Long.toOctalString(bits));
    }

    /** Whether the owner may read, and may do all that anyone else may. A forgotten leading zero rarely gives that. */
    private static boolean plausible(long bits) {
        long owner = (bits >> 6) & 7;
        return bits <= 07777 && (owner & 4) != 0 && ((bits | (bits >> 3)) & 7 & ~owner) == 0;
    }

    public static WantedMode of(FileMode mode) {
        return new WantedMode(mode.toString());
    }

    boolean preserves() {
        return text.equals("preserve");
    }

    public static void refusePreserve(Optional<WantedMode> mode) {
        if (mode.filter(WantedMode::preserves).isPresent()) {
            throw new IllegalArgumentException("the mode \"preserve\" needs a source file to take the mode from");
        }
    }

    /** The mode that this gives to what is in {@code state}, or to a new file or folder if that is absent. */
    public FileMode applyTo(FileState state, boolean directory, HostView host) {
        if (OCTAL.matcher(text).matches()) {
            return applyTo(0, directory, host);
        }
        return applyTo(
                state.exists() ? state.mode().bits() : (directory ? 0777 : 0666) & ~host.read(new Umask()),
                directory,
                host);
    }

    FileMode applyTo(int present, boolean directory, HostView host) {
        Matcher octal = OCTAL.matcher(text);
        if (octal.matches()) {
            return FileMode.parse(octal.group(1));
        }
        int bits = present;
        for (String clause : text.split(",")) {
            String who = CLAUSE.matcher(clause).replaceFirst("$1");
            int unmasked = who.isEmpty() ? ~host.read(new Umask()) : ~0;
            String users = who.isEmpty() || who.equals("a") ? "ugo" : who;
            Matcher action = ACTION.matcher(clause);
            while (action.find()) {
                for (int i = 0; i < users.length(); i++) {
                    int owned = bitsOf(users.charAt(i));
                    int named = owned & named(action.group(2), bits, directory, unmasked);
                    bits = switch (action.group(1)) {
                        case "+" -> bits | named;
                        case "-" -> bits & ~named;
                        default -> (bits & ~owned) | named;
                    };
                }
            }
        }
        return new FileMode(bits);
    }

    private static int bitsOf(char user) {
        int position = CLASSES.indexOf(user);
        return (7 << (3 * position)) | (01000 << position);
    }

    /** The bits that {@code letters} stand for, for all three classes of user. */
    private static int named(String letters, int current, boolean directory, int unmasked) {
        int bits = 0;
        for (int i = 0; i < letters.length(); i++) {
            char letter = letters.charAt(i);
            bits |= switch (letter) {
                case 'r' -> 0444 & unmasked;
                case 'w' -> 0222 & unmasked;
                case 'x' -> 0111 & unmasked;
                case 'X' -> directory || (current & 0111) != 0 ? 0111 : 0;
                case 's' -> 06000;
                case 't' -> 01000;
                default -> ((current >> (3 * CLASSES.indexOf(letter))) & 7) * 0111;
            };
        }
        return bits;
    }

    private record Umask() implements Fact<Integer> {
        @Override
        public Command command() {
            return Command.of("sh", "-c", "umask");
        }

        @Override
        public Integer parse(CommandResult result) {
            if (!result.stdout().strip().matches("[0-7]{1,4}")) {
                throw new TaskFailure("cannot read the umask (" + result.explanation() + "). Give the mode in octal.");
            }
            return Integer.parseInt(result.stdout().strip(), 8);
        }
    }
}
