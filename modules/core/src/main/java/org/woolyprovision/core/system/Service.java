package org.woolyprovision.core.system;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.module.Alias;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.Rereading;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;

@Named("service")
@Doc("Keeps a service enabled and running, or not. It is `systemd` by another name, and supports no other manager.")
public final class Service implements Rereading<Service.Args> {
    private static final String UNUSED = "Not used under systemd; it draws a warning.";

    private final Systemd systemd = new Systemd();

    enum Use {
        AUTO,
        SERVICE,
        SYSTEMD,
        SYSTEMD_SERVICE
    }

    record Args(
            @Doc("The service.") @Alias({"service", "unit"}) Optional<UnitName> name,

            @Doc("Whether it runs now; `restarted` and `reloaded` always act.")
            Optional<Systemd.State> state,

            @Doc("Whether it starts at boot.") Optional<Boolean> enabled,
            @Doc("The service manager.") @Default("auto") Use use,
            @Doc("As for `systemd`.") Optional<Boolean> masked,

            @Doc("As for `systemd`.") @Alias("daemon-reload") @Default("false")
            boolean daemonReload,

            @Doc("As for `systemd`.") @Alias("daemon-reexec") @Default("false")
            boolean daemonReexec,

            @Doc("As for `systemd`.") @Default("system") Manager scope,
            @Doc("As for `systemd`.") @Default("false") boolean force,
            @Doc("As for `systemd`.") @Default("false") boolean noBlock,
            @Doc(UNUSED) @Alias("args") Optional<String> arguments,
            @Doc(UNUSED) Optional<String> pattern,
            @Doc(UNUSED) Optional<String> runlevel,
            @Doc(UNUSED) Optional<String> sleep) {
        Args {
            Systemd.Args.check(
                    name.isPresent(),
                    state,
                    enabled.isPresent() || masked.isPresent(),
                    scope,
                    daemonReload || daemonReexec);
        }

        Systemd.Args forSystemd() {
            return new Systemd.Args(name, state, enabled, masked, daemonReload, daemonReexec, scope, force, noBlock);
        }
    }

    @Override
    public boolean repeats(Args args, boolean asHandler) {
        return systemd.repeats(args.forSystemd(), asHandler);
    }

    @Override
    public Outcome afterRollback(Args args, HostView host) {
        return systemd.afterRollback(args.forSystemd(), host);
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        Outcome outcome = systemd.plan(args.forSystemd(), host);
        List<String> warnings = Stream.of(
                        args.arguments().map(given -> "arguments"),
                        args.pattern().map(given -> "pattern"),
                        args.runlevel().map(given -> "runlevel"),
                        args.sleep().map(given -> "sleep"))
                .flatMap(Optional::stream)
                .map(name -> '"' + name + "\" has no effect under systemd")
                .toList();
        return outcome.reporting(outcome.known().warning(warnings));
    }
}
