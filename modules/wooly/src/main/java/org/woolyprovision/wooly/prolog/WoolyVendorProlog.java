package org.woolyprovision.wooly.prolog;

import java.util.List;
import java.util.regex.Pattern;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

/** Behind ours, the vendor's sample would refuse jobs that ours has let pass, or set the variables again. */
@Named("wooly_vendor_prolog")
@Doc(
        "Registers in `found` whether the task prolog sets WoolyAI's variables and is not ours, and fails unless it may be taken over.")
public final class WoolyVendorProlog implements TaskModule<WoolyVendorProlog.Args> {

    private static final Pattern PRINTED_EXPORT =
            Pattern.compile("(?:echo|printf)\\s+(?:-\\w+\\s+)*[\"']?export\\s+(\\w+)=");
    private static final String WOOLYS = "WOOLYAI_\\w+|LIB_WOOLY_PATH|LD_PRELOAD";

    public record Args(
            @Doc("What `TaskProlog` names.") HostPath path,
            @Doc("Whether it may be taken over.") boolean adopt) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        return Outcome.of(
                judge(args, host.content(args.path()).map(Content::text).orElse("")));
    }

    static Result judge(Args args, String text) {
        String code = text.replaceAll("(?m)^\\s*#.*", "");
        if (text.contains("Written by wooly-provision")
                || !code.matches("(?s).*(WOOLYAI_CLIENT_CONFIG|LIB_WOOLY_PATH)=.*")) {
            return Result.OK.with("found", false);
        }
        List<String> others = PRINTED_EXPORT
                .matcher(code)
                .results()
                .map(export -> export.group(1))
                .filter(name -> !name.matches(WOOLYS))
                .distinct()
                .toList();
        if (!others.isEmpty()) {
            return Result.OK.failing(
                    "the task prolog " + args.path() + " sets WoolyAI's variables, and also "
                            + String.join(", ", others)
                            + ", which jobs would lose.\nPut your own lines in a script of another name, and make that the TaskProlog; ours goes on calling it.");
        }
        return args.adopt()
                ? Result.OK
                        .with("found", true)
                        .warning(List.of("the hand-made task prolog " + args.path()
                                + " gives way to ours, and is not called any more. The journal keeps it."))
                : Result.OK.failing("the task prolog " + args.path() + " was set up by hand for WoolyAI.\n"
                        + "Set wooly_adopt to true to replace it with ours, or wooly_injection to none to keep it.");
    }
}
