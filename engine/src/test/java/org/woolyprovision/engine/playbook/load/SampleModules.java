package org.woolyprovision.engine.playbook.load;

import java.util.Optional;
import org.woolyprovision.engine.module.FreeForm;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;

/** Modules with just enough arguments to be called from the loader's cases. */
final class SampleModules {
    static final ModuleRegistry REGISTRY = ModuleRegistry.of(new Setup(), new Debug(), new Copy(), new Run());

    private SampleModules() {}

    private static Outcome nothing() {
        throw new AssertionError("loading must not plan");
    }

    @Named("setup")
    public static final class Setup implements TaskModule<Setup.Args> {
        public record Args() {}

        @Override
        public Outcome plan(Args args, HostView host) {
            return nothing();
        }
    }

    @Named("debug")
    public static final class Debug implements TaskModule<Debug.Args> {
        public record Args(Optional<String> msg) {}

        @Override
        public Outcome plan(Args args, HostView host) {
            return nothing();
        }
    }

    @Named("copy")
    public static final class Copy implements TaskModule<Copy.Args> {
        public record Args(String dest, Optional<String> owner) {}

        @Override
        public Outcome plan(Args args, HostView host) {
            return nothing();
        }
    }

    /** Plans nothing, and fails with the arguments that it got. */
    @Named("command")
    public static final class Run implements TaskModule<Run.Args> {
        public record Args(@FreeForm String cmd, Optional<String> chdir, Optional<String> creates) {}

        @Override
        public Outcome plan(Args args, HostView host) {
            throw new IllegalStateException(args.toString());
        }
    }
}
