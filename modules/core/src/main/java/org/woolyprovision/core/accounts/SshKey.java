package org.woolyprovision.core.accounts;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.Change.RunCommand;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

/** The key that {@code generate_ssh_key} asks for. It is made on the host, and its private half stays there. */
final class SshKey {
    private static final String PLANNED = "planned=yes";

    private final HostPath file;
    private final String shown;
    private final Optional<RunCommand> command;

    record Query(HostPath file) implements Fact<String> {
        @Override
        public Command command() {
            return Command.script(SshKey.class, "ssh-key.sh", "show", file.text());
        }

        @Override
        public String parse(CommandResult result) {
            return result.stdout();
        }
    }

    record HostName() implements Fact<String> {
        @Override
        public Command command() {
            return Command.of("uname", "-n");
        }

        @Override
        public String parse(CommandResult result) {
            return result.stdout().strip();
        }
    }

    SshKey(User.Args args, UserEntry user, HostView host) {
        HostPath written = args.sshKeyFile().orElse(new HostPath(".ssh/id_" + args.sshKeyType()));
        file = written.isAbsolute()
                ? written
                : UserSteps.homeOf(user)
                        .filter(home -> args.createHome() || UserSteps.exists(home, host))
                        .orElseThrow(() -> new TaskFailure(args.name() + " has no home folder for an SSH key."
                                + " Add \"create_home: true\", or give \"ssh_key_file\" as an absolute path."))
                        .resolve(written.text());
        String now = host.read(new Query(file));
        boolean exists = !now.isEmpty() || isPlanned(host);
        if (exists && !args.force()) {
            shown = now;
            command = now.isEmpty() || now.equals(PLANNED)
                    ? Optional.of(new RunCommand("read the SSH key " + file, new Query(file).command(), Effect.NONE))
                    : Optional.empty();
        } else {
            shown = "";
            RunCommand make = make(args, host);
            command = Optional.of(exists ? make : make.undoneBy(reverse(host)));
        }
    }

    private boolean isPlanned(HostView host) {
        try {
            return host.stat(file).exists();
        } catch (UnknownValueException e) {
            return false;
        }
    }

    private RunCommand make(User.Args args, HostView host) {
        String comment = args.sshKeyComment().orElseGet(() -> "ansible-generated on " + host.read(new HostName()));
        List<String> words = new ArrayList<>(
                List.of("make", file.text(), args.name().text(), "-t", args.sshKeyType(), "-C", comment));
        if (args.sshKeyBits() > 0) {
            words.addAll(List.of("-b", Integer.toString(args.sshKeyBits())));
        }
        Command keygen = Command.script(SshKey.class, "ssh-key.sh", words.toArray(String[]::new))
                .withInput(Content.of(args.sshKeyPassphrase().orElse("")));
        return new RunCommand("make the " + args.sshKeyType() + " key " + file, keygen, Effect.DECLARED)
                .setting(new Query(file), PLANNED)
                .touching(List.of(file, new HostPath(file + ".pub")));
    }

    private Command reverse(HostView host) {
        String newFolder = file.parent()
                .filter(folder -> !UserSteps.exists(folder, host))
                .map(HostPath::text)
                .orElse("");
        return Command.script(SshKey.class, "ssh-key.sh", "take-back", file.text(), newFolder);
    }

    Optional<RunCommand> command() {
        return command;
    }

    /** {@code output} is that of the task's commands, as far as they have run. */
    Result describe(Result result, String output) {
        Result located = result.with("ssh_key_file", file.text());
        String all = shown + "\n" + output;
        return Conclusions.last(all, "fingerprint")
                .map(fingerprint -> located.with("ssh_fingerprint", fingerprint)
                        .with(
                                "ssh_public_key",
                                Conclusions.last(all, "public")
                                        .map(String::strip)
                                        .orElse(null)))
                .orElse(located);
    }
}
