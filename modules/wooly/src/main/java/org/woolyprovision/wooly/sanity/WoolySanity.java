package org.woolyprovision.wooly.sanity;

import java.util.List;
import java.util.Map;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.RenderedTemplate;
import org.woolyprovision.engine.module.SourceFile;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;

@Named("wooly_sanity")
@Doc(
        "Submits a job to this node as an ordinary user, and waits for it. One that stays queued is cancelled, and the task deferred.")
public final class WoolySanity implements TaskModule<WoolySanity.Args> {

    public record Args(
            @Doc("The batch script. It gets the MiB that were asked for as its argument.")
            RenderedTemplate script,

            @Doc("The program that it finds as `sanity-sums.py`. Its last line starts with `sanity passed: `.")
            SourceFile program,

            @Doc("The pool's GRES name.") String gres,

            @Doc("MiB of the pool to ask for.") long vramMib,
            @Doc("How to submit it.") Submission job) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        return args.job()
                .plan(
                        host,
                        "run the sanity job",
                        Map.of(
                                "JOB_SCRIPT", args.script().text(),
                                "JOB_PROGRAM", Content.of(args.program().path()).text(),
                                "JOB_VARIABLE", "USE_WOOLY=1"),
                        List.of(args.vramMib() + " --gres=" + args.gres() + ":" + args.vramMib()));
    }
}
