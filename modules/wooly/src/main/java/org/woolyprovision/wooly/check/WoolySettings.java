package org.woolyprovision.wooly.check;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.wooly.client.ClientSource;
import org.woolyprovision.wooly.pool.ClassicGpus;
import org.woolyprovision.wooly.server.Port;
import org.woolyprovision.wooly.server.ServerImage;

@Named("wooly_settings")
@Doc("Checks the bundled playbook's variables and the local files that they name. It contacts nothing.")
public final class WoolySettings implements TaskModule<WoolySettings.Args> {
    // These go into a unit file, a mount option and LD_PRELOAD, none of which can quote.
    private static final Pattern PLAIN_PATH = Pattern.compile("(/[\\w.+@-]+)+/?");
    private static final Pattern PLAIN_NAME = Pattern.compile("[a-zA-Z0-9][\\w.-]*");

    public record Args(
            @Doc("Where the client libraries come from, on a Wooly node.")
            Optional<ClientSource> client,

            @Doc("The server's image, on a Wooly node.") Optional<ServerImage> image,
            @Doc("The server's port.") Port port,

            @Doc("What to do where Slurm also hands out the GPUs.")
            ClassicGpus classicGpus,

            @Doc("Paths on the nodes, by their variables' names.")
            Map<String, String> paths,

            @Doc("Names, by their variables' names.") Map<String, String> names,

            @Doc("Whole numbers from 0, by their variables' names; empty ones are left out.")
            Map<String, Object> numbers) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Diagnostics faults = new Diagnostics();
        args.client()
                .filter(client -> client.path().isPresent())
                .ifPresent(client -> faults.attempt(client::libraries));
        args.image().ifPresent(image -> faults.attempt(image::pinned));
        check(args.paths(), PLAIN_PATH, "give an absolute path of letters, digits and . _ + @ -", faults);
        check(args.names(), PLAIN_NAME, "use letters, digits and . _ -", faults);
        check(args.numbers(), Pattern.compile("\\d{1,9}"), "give a whole number, without a unit", faults);
        faults.throwIfAny();
        return Outcome.of(Result.OK);
    }

    private static void check(
            Map<String, ? extends @Nullable Object> values, Pattern form, String remedy, Diagnostics faults) {
        values.forEach((variable, value) -> {
            if (value != null && !form.matcher(value.toString()).matches()) {
                faults.add(
                        Diagnostic.of(variable + " cannot be \"" + value + "\"").withRemedy(remedy));
            }
        });
    }
}
