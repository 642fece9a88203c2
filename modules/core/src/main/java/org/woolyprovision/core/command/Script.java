package org.woolyprovision.core.command;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.woolyprovision.engine.input.SizeLimit;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.FreeForm;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.SourceName;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.vault.Vault;

@Named("script")
@Doc("Runs a script from the control machine on the host. A dry run does not run it.")
public final class Script implements TaskModule<Script.Args> {
    private static final Pattern FIRST_WORD = Pattern.compile("^(?:[^\\s'\"\\\\]++|'[^']*'|\"[^\"]*\"|\\\\.)+");

    record Args(
            @Doc("The script, then its arguments as a shell reads them.") @FreeForm
            SourceName cmd,

            @Doc("The program that runs the script, if not the one that its first line names.")
            Optional<String> executable,

            @Doc(Execution.CHDIR) Optional<HostPath> chdir,
            @Doc(Execution.CREATES) Optional<HostPath> creates,
            @Doc(Execution.REMOVES) Optional<HostPath> removes) {
        Args {
            if (Words.split(cmd.written()).isEmpty()) {
                throw new IllegalArgumentException("name a script");
            }
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        Execution execution =
                new Execution(args.chdir(), args.creates(), args.removes(), Optional.empty(), false, false);
        Optional<Execution.Obstacle> obstacle = execution.obstacle(host);
        if (obstacle.isPresent()) {
            return Outcome.of(Result.OK
                    .with("skipped", true)
                    .with("msg", obstacle.get().path() + " " + obstacle.get().state()));
        }
        String line = args.cmd().written().strip();
        Path file = args.cmd().searchPath().file(Words.split(line).get(0)).path();
        String text = args.executable().orElse("") + " \"$1\""
                + FIRST_WORD.matcher(line).replaceFirst("");
        Command command = Command.script(Script.class, "run-script.sh", String.valueOf(file.getFileName()))
                .withEnvironment(Map.of("PROVISION_SCRIPT", text))
                .withInput(content(file));
        return Outcome.of(execution.change(command, line))
                .then(results -> execution.conclude(Result.OK, results.get(0)));
    }

    private static Content content(Path file) {
        try {
            return Content.of(Vault.contentOf(file, SizeLimit.HELD));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
