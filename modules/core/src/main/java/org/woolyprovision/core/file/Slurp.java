package org.woolyprovision.core.file;

import java.util.Base64;
import org.woolyprovision.engine.module.Alias;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

@Named("slurp")
@Doc("Reports a file's bytes as `content`, in Base64.")
public final class Slurp implements TaskModule<Slurp.Args> {

    record Args(@Doc("The file on the host.") @Alias("path") WrittenPath src) {
        Args {
            src.requireNamed("src");
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        FileState state = host.follow(args.src().path());
        Content content = args.src()
                .place()
                .filter(path -> state.kind() == Kind.FILE)
                .flatMap(host::content)
                .orElseThrow(() -> new TaskFailure(
                        args.src().shown() + " is " + Places.describe(state) + ", not a file. Check the path."));
        return Outcome.of(Result.OK
                .with("content", Base64.getEncoder().encodeToString(content.bytes()))
                .with("encoding", "base64")
                .with("source", args.src().shown()));
    }
}
