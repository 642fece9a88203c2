package org.woolyprovision.core.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("tempfile")
@Doc("Makes an empty file or folder with a new name, and reports it as `path`. A rollback leaves it.")
public final class TempFile implements TaskModule<TempFile.Args> {
    enum State {
        FILE,
        DIRECTORY
    }

    record Args(
            @Doc("What to make.") @Default("file") State state,

            @Doc("The folder to make it in; left out, the host's temporary one.")
            Optional<HostPath> path,

            @Doc("What its name starts with.") @Default("ansible.")
            String prefix,

            @Doc("What its name ends with.") @Default("''") String suffix) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        List<String> words = new ArrayList<>(List.of("mktemp", "--suffix=" + args.suffix()));
        words.add("--tmpdir"
                + args.path().map(folder -> "=" + host.resolve(folder)).orElse(""));
        boolean folder = args.state() == State.DIRECTORY;
        words.addAll(folder ? List.of("-d", "--") : List.of("--"));
        words.add(args.prefix() + "XXXXXXXX");
        String description = "make a temporary " + (folder ? "folder" : "file");
        return Outcome.of(new Change.RunCommand(description, Command.of(words), Change.Effect.DECLARED))
                .then(results -> results.get(0).succeeded()
                        ? made(new HostPath(results.get(0).stdout().replaceFirst("\n\\z", "")), folder)
                        : Result.OK.failing("could not " + description + ": "
                                + results.get(0).explanation()));
    }

    private static Result made(HostPath path, boolean folder) {
        return Result.OK
                .with("path", path.text())
                .with("state", folder ? "directory" : "file")
                .with("mode", folder ? "0700" : "0600");
    }
}
