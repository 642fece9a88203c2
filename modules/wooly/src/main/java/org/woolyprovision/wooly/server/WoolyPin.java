package org.woolyprovision.wooly.server;

import java.util.Optional;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

/** A plan cannot know the id of an image that is still to be pulled, so a second name stands for it. */
@Named("wooly_pin")
@Doc(
        "Keeps a second name for the pinned image, and moves the pinned name back if it was given to another. Registers `image_id`, which is empty while the second name is new.")
public final class WoolyPin implements TaskModule<WoolyPin.Args> {

    private static final String ORIGINAL = "-original";

    public record Args(
            @Doc("The pinned name.") String image,
            @Doc("`docker` or `podman`.") @Default("docker") String runtime,

            @Doc("Whether this run has just given that name.") @Default("false")
            boolean fresh) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        String pinned = args.image();
        String original = pinned + ORIGINAL;
        ScriptFields ids = host.read(ids(args.runtime(), pinned));
        Optional<String> wanted = ids.get(original);
        if (args.fresh() || wanted.isEmpty()) {
            return Outcome.of(tag(args, "keep the pinned image as " + original, pinned, original)
                            .undoneBy(wanted.map(id -> Command.of(args.runtime(), "tag", id, original))
                                    .orElse(Command.of(args.runtime(), "rmi", original))))
                    .reporting(Result.OK.with("image_id", ""));
        }
        Result result = Result.OK.with("image_id", wanted.get());
        return ids.get(pinned)
                .filter(id -> !id.equals(wanted.get()))
                .map(other -> Outcome.of(tag(args, "give the name " + pinned + " back to its image", original, pinned)
                                .undoneBy(Command.of(args.runtime(), "tag", other, pinned)))
                        .reporting(result))
                .orElse(Outcome.of(result));
    }

    /** What this module asks of a host. */
    public static Fact<ScriptFields> ids(String runtime, String pinned) {
        return new Ids(runtime, pinned, pinned + ORIGINAL);
    }

    private static Change.RunCommand tag(Args args, String description, String image, String name) {
        return new Change.RunCommand(
                description, Command.of(args.runtime(), "tag", image, name), Change.Effect.DECLARED);
    }

    private record Ids(String runtime, String pinned, String original) implements Fact<ScriptFields> {
        @Override
        public Command command() {
            return Command.script(WoolyPin.class, "image-ids.sh", runtime, pinned, original);
        }

        @Override
        public ScriptFields parse(CommandResult result) {
            return ScriptFields.of(result, "Docker's images");
        }
    }
}
