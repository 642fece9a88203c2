package org.woolyprovision.core.file;

import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;

/** The {@code attributes} argument: flags to add, to take away, or to have and no others. */
record FlagChange(char operator, String letters) {
    /** The file system sets these for itself, and {@code chattr} cannot be relied on to clear them. */
    private static final String AUTOMATIC = "ehEINV";

    static FlagChange parse(String text) {
        if (!text.matches("[-+=]?[A-Za-z]*")) {
            throw new IllegalArgumentException("write the letters of chattr, such as \"+i\" or \"-a\"");
        }
        return text.matches("[-+=].*") ? new FlagChange(text.charAt(0), text.substring(1)) : new FlagChange('=', text);
    }

    Optional<Change> on(HostPath path, HostView host) {
        return letters.isEmpty() ? Optional.empty() : from(host.read(new Flags(path)), path);
    }

    Optional<Change> onNew(HostPath path) {
        return from("", path);
    }

    private Optional<Change> from(String present, HostPath path) {
        String add = operator == '-' ? "" : without(letters, present);
        String drop = switch (operator) {
            case '+' -> "";
            case '-' -> without(letters, without(letters, present));
            default -> without(present, letters + AUTOMATIC);
        };
        if (add.isEmpty() && drop.isEmpty()) {
            return Optional.empty();
        }
        Command command = chattr(add, drop, path);
        return Optional.of(new Change.RunCommand(String.join(" ", command.words()), command, Change.Effect.DECLARED)
                .undoneBy(chattr(drop, add, path))
                .setting(new Flags(path), without(present, drop) + add));
    }

    private static Command chattr(String add, String drop, HostPath path) {
        return Command.of(Stream.of("chattr", "+" + add, "-" + drop, path.isAbsolute() ? path.text() : "./" + path)
                .filter(word -> !word.matches("[-+]"))
                .toList());
    }

    private static String without(String letters, String others) {
        return letters.chars()
                .filter(letter -> others.indexOf(letter) < 0)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
    }

    /** None where the path is only planned, or its file system has no flags. */
    private record Flags(HostPath path) implements Fact<String> {
        @Override
        public Command command() {
            return Command.of("lsattr", "-d", "--", path.text());
        }

        @Override
        public String parse(CommandResult result) {
            return result.succeeded() ? result.stdout().split(" ", 2)[0].replace("-", "") : "";
        }
    }
}
