package example;

import java.util.Optional;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("login_notice")
@Doc("Keeps a notice that users see when they log in.")
public final class LoginNotice implements TaskModule<LoginNotice.Args> {

    public record Args(
            @Doc("What it says, after the host's name.") String text,
            @Doc("Its file.") @Default("/etc/motd") HostPath path) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Content wanted = Content.of(host.name() + ": " + args.text() + "\n");
        if (host.checksum(args.path()).equals(Optional.of(wanted.sha256()))) {
            return Outcome.of(Result.OK);
        }
        return Outcome.of(new Change.WriteFile(args.path(), wanted, Attributes.KEEP));
    }
}
