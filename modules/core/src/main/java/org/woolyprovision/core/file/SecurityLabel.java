package org.woolyprovision.core.file;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;

/** The wanted user, role, type and level of an SELinux label; an empty part stays. Without SELinux it asks for nothing. */
record SecurityLabel(List<String> parts) {
    Optional<Change> on(HostPath path, HostView host) {
        if (parts.stream().allMatch(String::isEmpty) || !host.read(new Enabled())) {
            return Optional.empty();
        }
        Mismatch fact = new Mismatch(path, this);
        return host.read(fact).map(old -> {
            Change.RunCommand set = new Change.RunCommand(
                            "label " + path + " as " + String.join(":", parts),
                            script("set", path),
                            Change.Effect.DECLARED)
                    .setting(fact, Optional.empty());
            return old.isEmpty() ? set : set.undoneBy(Command.of("chcon", "-h", "--", old, path.text()));
        });
    }

    private Command script(String action, HostPath path) {
        return Command.script(
                SecurityLabel.class,
                "label.sh",
                Stream.concat(Stream.of(action, path.text()), parts.stream()).toArray(String[]::new));
    }

    record Enabled() implements Fact<Boolean> {
        @Override
        public Command command() {
            return Command.of("test", "-e", "/sys/fs/selinux/enforce");
        }

        @Override
        public Boolean parse(CommandResult result) {
            return result.succeeded();
        }
    }

    /** The label that is there, if it is not the wanted one; empty text where there is no path yet. */
    private record Mismatch(HostPath path, SecurityLabel wanted) implements Fact<Optional<String>> {
        @Override
        public Command command() {
            return wanted.script("compare", path);
        }

        @Override
        public Optional<String> parse(CommandResult result) {
            if (!result.succeeded()) {
                throw new TaskFailure("cannot work out the SELinux label of " + path + ": " + result.explanation());
            }
            return result.stdout().isEmpty()
                    ? Optional.empty()
                    : Optional.of(result.stdout().strip());
        }
    }
}
