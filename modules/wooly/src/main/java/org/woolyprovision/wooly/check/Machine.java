package org.woolyprovision.wooly.check;

import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.wooly.server.ScriptFields;

/**
 * A host's hardware, as the kernel has it.
 *
 * @param processor as {@code uname -m} names it
 * @param gpusOnBus 0 also where the GPU is no PCI device
 */
public record Machine(String processor, long ramMib, int gpusOnBus) {

    public static Machine of(HostView host) {
        return host.read(fact());
    }

    static Fact<Machine> fact() {
        return new Query();
    }

    private record Query() implements Fact<Machine> {

        @Override
        public Command command() {
            return Command.script(Machine.class, "machine.sh");
        }

        @Override
        public Machine parse(CommandResult result) {
            ScriptFields fields = ScriptFields.of(result, "the hardware");
            return new Machine(
                    fields.get("processor").orElse(""), fields.number("ram_kib") / 1024, (int) fields.number("gpus"));
        }
    }
}
