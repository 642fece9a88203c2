package org.woolyprovision.engine.host.change;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.TaskFailure;

/** Where file systems are mounted. */
record Mounts() implements Fact<List<HostPath>> {
    private static final Pattern OCTAL_ESCAPE = Pattern.compile("\\\\([0-7]{3})");

    @Override
    public Command command() {
        return Command.of("cat", "/proc/self/mounts");
    }

    @Override
    public List<HostPath> parse(CommandResult result) {
        if (!result.succeeded()) {
            throw new TaskFailure("cannot tell what is mounted, so no folder is removed: " + result.explanation());
        }
        return Arrays.stream(result.stdout().split("\n"))
                .map(line -> line.split(" "))
                .filter(fields -> fields.length > 1 && fields[1].startsWith("/"))
                .map(fields -> new HostPath(OCTAL_ESCAPE
                        .matcher(fields[1])
                        .replaceAll(code ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 8))))))
                .toList();
    }
}
