package org.woolyprovision.core.file;

import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.TimeReader;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Stamp;
import org.woolyprovision.engine.plan.TaskFailure;

/** The {@code file} module's arguments about times. */
record Times(
        @Doc("`preserve`, `now`, or a time in the host's zone. For `touch` it is `now` if left out.")
        Optional<String> modificationTime,

        @Doc("How `modification_time` is written, as for `strptime`.") @Default(FORMAT)
        String modificationTimeFormat,

        @Doc("The same, for the time of access.") Optional<String> accessTime,

        @Doc("How `access_time` is written.") @Default(FORMAT)
        String accessTimeFormat) {

    static final String FORMAT = "'%Y%m%d%H%M.%S'";
    private static final Optional<String> NOW = Optional.of("now");

    Times {
        fixed(modificationTime, modificationTimeFormat);
        fixed(accessTime, accessTimeFormat);
    }

    Times forTouch() {
        return new Times(
                modificationTime.or(() -> NOW), modificationTimeFormat, accessTime.or(() -> NOW), accessTimeFormat);
    }

    boolean asksForNothing() {
        return Stream.of(modificationTime, accessTime).flatMap(Optional::stream).allMatch("preserve"::equals);
    }

    /** For what {@code path} leads to. If it is absent, the task is making it, so its times are now already. */
    List<Change> on(HostPath path, HostView host) {
        if (asksForNothing()) {
            return List.of();
        }
        HostPath target = Places.behind(path, host);
        FileState state = host.stat(target);
        Stamp accessed = stamp(accessTime, accessTimeFormat, host);
        Stamp modified = stamp(modificationTime, modificationTimeFormat, host);
        if (state.exists()) {
            accessed = accessed.missingFrom(state.inode().accessed());
            modified = modified.missingFrom(state.modified());
        } else if (!target.equals(path)
                || (accessed.fixed().isEmpty() && modified.fixed().isEmpty())) {
            return List.of();
        }
        return accessed.moves() || modified.moves()
                ? List.of(new Change.SetTimes(target, accessed, modified))
                : List.of();
    }

    private static Stamp stamp(Optional<String> time, String format, HostView host) {
        return fixed(time, format)
                .map(local -> Stamp.at(host.read(new InHostZone(local))))
                .orElse(time.equals(NOW) ? Stamp.NOW : Stamp.KEEP);
    }

    private static Optional<LocalDateTime> fixed(Optional<String> time, String format) {
        return time.filter(text -> !Set.of("now", "preserve").contains(text)).map(text -> parse(text, format));
    }

    /** Refuses with {@link IllegalArgumentException}. A zone and a fraction are read and dropped, as Ansible drops them. */
    static LocalDateTime parse(String text, String format) {
        try {
            return TimeReader.read(text, format).time().withNano(0);
        } catch (InputException e) {
            throw new IllegalArgumentException(
                    "the time \"" + text + "\" does not fit the format \"" + format + "\": "
                            + e.diagnostics().get(0).summary(),
                    e);
        }
    }

    private record InHostZone(LocalDateTime time) implements Fact<Instant> {
        @Override
        public Command command() {
            return Command.of("date", "-d", time.toString(), "+%s");
        }

        @Override
        public Instant parse(CommandResult result) {
            if (!result.stdout().strip().matches("-?\\d{1,15}")) {
                throw new TaskFailure("the host's time zone has no " + time + " (" + result.explanation()
                        + "). Choose another time.");
            }
            return Instant.ofEpochSecond(Long.parseLong(result.stdout().strip()));
        }
    }
}
