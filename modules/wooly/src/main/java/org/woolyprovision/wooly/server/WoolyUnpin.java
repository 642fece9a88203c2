package org.woolyprovision.wooly.server;

import java.util.List;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;

@Named("wooly_unpin")
@Doc(
        "Takes the names that `wooly_image` and `wooly_pin` gave from the host's images. An image that has no other name goes.")
public final class WoolyUnpin implements TaskModule<WoolyUnpin.Args> {

    public record Args() {}

    @Override
    public Outcome plan(Args args, HostView host) {
        return Outcome.of(host.read(new Pins()).stream()
                .map(pin -> new Change.RunCommand(
                                "take the name " + pin.name() + " from its image",
                                Command.script(WoolyUnpin.class, "unpin.sh", pin.runtime(), pin.name()),
                                Change.Effect.DECLARED)
                        .undoneBy(Command.script(WoolyUnpin.class, "pins.sh", pin.runtime(), pin.id(), pin.name())))
                .toList());
    }

    private record Pin(String runtime, String id, String name) {}

    private record Pins() implements Fact<List<Pin>> {

        @Override
        public Command command() {
            return Command.script(WoolyUnpin.class, "pins.sh");
        }

        @Override
        public List<Pin> parse(CommandResult result) {
            return result.stdout()
                    .lines()
                    .sorted()
                    .map(line -> line.split(" "))
                    .map(words -> new Pin(words[0], words[1], words[2]))
                    .toList();
        }
    }
}
