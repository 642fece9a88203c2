package org.woolyprovision.core.file;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.expression.PythonRegex;
import org.woolyprovision.engine.glob.Wildcard;
import org.woolyprovision.engine.module.Alias;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Access;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;

/** The arguments of {@code find} that say what it looks for. */
record Criteria(
        @Doc("Names to find, as shell patterns; left out, all.") @Alias("pattern") @Default("[]")
        List<String> patterns,

        @Doc("Names to leave out.") @Alias("exclude") @Default("[]")
        List<String> excludes,

        @Doc("Whether those are regular expressions, matched at the start of a name.") @Default("false")
        boolean useRegex,

        @Doc("What to find.") @Default("file") Type fileType,

        @Doc("A regular expression that the start of a line must match, for `file_type: file`.")
        Optional<String> contains,

        @Doc("Whether `contains` is looked for anywhere in the whole text.") @Default("false")
        boolean readWholeFile,

        @Doc("The encoding of the files, for `contains`.") @Default("utf-8")
        Encoding encoding,

        @Doc("The least age, such as `2d`, in s, m, h, d or w; with a minus, the most.")
        Optional<Age> age,

        @Doc("The time that `age` goes by.") @Default("mtime")
        AgeStamp ageStamp,

        @Doc("The least size of a file, such as `10m`, in b, k, m, g or t; with a minus, the most.")
        Optional<Size> size,

        @Doc("The permissions to find, in quotes: octal or symbolic.")
        Optional<ModeText> mode,

        @Doc("Whether the permissions must be just those; otherwise one bit of them will do.") @Default("true")
        boolean exactMode) {

    private static final Pattern AMOUNT = Pattern.compile("(-?\\d{1,15})([a-z]?)");

    /** Python reads this much at a time, and so may find a match before it meets a byte that it cannot read. */
    private static final int FIRST_READ = 8192;

    enum Type {
        ANY,
        DIRECTORY,
        FILE,
        LINK
    }

    enum AgeStamp {
        ATIME,
        CTIME,
        MTIME
    }

    record Age(double seconds) {
        static Age parse(String text) {
            return new Age(amount(text, "smhdw", List.of(1L, 60L, 3600L, 86_400L, 604_800L)));
        }
    }

    record Size(double bytes) {
        static Size parse(String text) {
            return new Size(amount(text, "bkmgt", List.of(1L, 1L << 10, 1L << 20, 1L << 30, 1L << 40)));
        }
    }

    record ModeText(WantedMode mode) {
        static ModeText from(Object value) {
            if (!(value instanceof String text) || text.equals("preserve")) {
                throw new IllegalArgumentException("write it in quotes, such as \"0644\" or \"u=rw,g=r\"");
            }
            return new ModeText(new WantedMode(text));
        }
    }

    Criteria {
        contains.ifPresent(Regexes::compile);
        if (useRegex) {
            patterns.forEach(Regexes::compile);
            excludes.forEach(Regexes::compile);
        }
    }

    private static double amount(String text, String units, List<Long> factors) {
        Matcher amount = AMOUNT.matcher(text.toLowerCase(Locale.ROOT));
        if (!amount.matches() || !units.contains(amount.group(2))) {
            throw new IllegalArgumentException("expected a whole number, with one of the units "
                    + String.join(", ", units.split("")) + " or none");
        }
        return Double.parseDouble(amount.group(1)) * factors.get(units.indexOf(amount.group(2)));
    }

    /** The test for one call, with its patterns compiled. It throws {@link TaskFailure} for a file that it cannot decode. */
    BiPredicate<HostPath, FileState> on(HostView host) {
        Predicate<String> wanted = patterns.isEmpty() ? name -> true : anyOf(patterns);
        Predicate<String> unwanted = anyOf(excludes);
        Instant now = age.isPresent() ? host.read(new Clock()) : Instant.EPOCH;
        Optional<Integer> bits = mode.map(ModeText::mode)
                .filter(given -> !given.text().isEmpty())
                .map(given -> given.applyTo(0, false, host).bits());
        Optional<PythonRegex> text =
                contains.filter(given -> fileType == Type.FILE).map(Regexes::compile);
        return (path, state) -> isOfType(state)
                && wanted.test(path.name())
                && !unwanted.test(path.name())
                && age.map(limit -> within(Duration.between(stamp(state), now).toMillis() / 1000.0, limit.seconds()))
                        .orElse(true)
                && (state.kind() != Kind.FILE
                        || size.map(limit -> within((double) state.size(), limit.bytes()))
                                .orElse(true))
                && bits.map(asked -> exactMode
                                ? state.mode().bits() == asked
                                : (state.mode().bits() & asked) != 0)
                        .orElse(true)
                && text.map(pattern -> state.access().contains(Access.READ) && holds(path, pattern, host))
                        .orElse(true);
    }

    private Predicate<String> anyOf(List<String> given) {
        return given.stream().map(this::nameTest).reduce(name -> false, Predicate::or);
    }

    private Predicate<String> nameTest(String pattern) {
        if (!useRegex) {
            return Wildcard.of(pattern);
        }
        PythonRegex regex = Regexes.compile(pattern);
        return name -> regex.matcher(name).lookingAt();
    }

    private boolean isOfType(FileState state) {
        return fileType == Type.ANY || fileType.name().equals(state.kind().name());
    }

    private Instant stamp(FileState state) {
        return switch (ageStamp) {
            case ATIME -> state.inode().accessed();
            case CTIME -> state.inode().changed();
            case MTIME -> state.modified();
        };
    }

    private static boolean within(double value, double limit) {
        return limit >= 0 ? value >= limit : value <= -limit;
    }

    private boolean holds(HostPath path, PythonRegex pattern, HostView host) {
        String text = encoding.decode(host.content(path).map(Content::bytes).orElse(new byte[0]))
                .replaceAll("\r\n?", "\n");
        boolean found = Regexes.guarded(() -> readWholeFile
                ? pattern.matcher(text).find()
                : !text.isEmpty()
                        && Arrays.stream(text.split("(?<=\n)"))
                                .anyMatch(line -> pattern.matcher(line).lookingAt()));
        if (Encoding.hasEscapes(
                found && !readWholeFile ? text.substring(0, Math.min(text.length(), FIRST_READ)) : text)) {
            throw new TaskFailure(path + " is not in " + encoding.charset().name()
                    + ". Set \"encoding\", or leave it out with \"excludes\".");
        }
        return found;
    }

    private record Clock() implements Fact<Instant> {
        @Override
        public Command command() {
            return Command.of("date", "+%s%3N");
        }

        @Override
        public Instant parse(CommandResult result) {
            if (!result.stdout().strip().matches("\\d{4,18}")) {
                throw new TaskFailure("cannot read the host's clock: " + result.explanation());
            }
            return Instant.ofEpochMilli(Long.parseLong(result.stdout().strip()));
        }

        @Override
        public boolean live() {
            return true;
        }
    }
}
