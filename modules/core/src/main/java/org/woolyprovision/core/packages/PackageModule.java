package org.woolyprovision.core.packages;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.module.ArgumentRecord;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.OtherArguments;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.TaskFailure;

@Named("package")
@Doc(
        "Installs or removes packages with `apt` or `dnf`, whichever the host has. It also takes that module's other arguments.")
public final class PackageModule implements TaskModule<PackageModule.Args> {
    enum Use {
        AUTO,
        APT,
        DNF,
        YUM
    }

    record Args(
            @Doc("The packages.") Optional<List<String>> name,

            @Doc("`present`, `absent` or `latest`, or another that the package manager's module has.")
            Optional<String> state,

            @Doc("The package manager.") @Default("auto") Use use,
            @Doc("Those of `apt` or `dnf`.") @OtherArguments Map<String, @Nullable Object> others) {
        Args {
            if (state.filter(word -> !word.matches("present|absent|latest|installed|removed|build-dep|fixed"))
                    .isPresent()) {
                throw new IllegalArgumentException(
                        "\"state\" is present, absent or latest, not \"" + state.get() + '"');
            }
        }
    }

    /** Apart, so that only a playbook with this module pays for reading them. */
    private static final class Records {
        static final ArgumentRecord<Apt.Args> APT = new ArgumentRecord<>(Apt.Args.class);
        static final ArgumentRecord<Dnf.Args> DNF = new ArgumentRecord<>(Dnf.Args.class);
    }

    /** {@code apt}, {@code dnf}, or empty for neither. */
    static String manager(HostView host) {
        return Answer.text(Command.script(PackageModule.class, "manager.sh"), "find the package manager", host)
                .strip();
    }

    @Override
    public boolean takesOther(String name) {
        return Records.APT.names().contains(name) || Records.DNF.names().contains(name);
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        String manager = args.use() == Use.AUTO ? manager(host) : args.use() == Use.APT ? "apt" : "dnf";
        return switch (manager) {
            case "apt" -> new Apt().plan(handedTo(Records.APT, manager, args), host);
            case "dnf" -> new Dnf().plan(handedTo(Records.DNF, manager, args), host);
            default ->
                throw new TaskFailure("the host has neither apt nor dnf; install packages there with \"command\"");
        };
    }

    private static <A extends Record> A handedTo(ArgumentRecord<A> record, String manager, Args args) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>(args.others());
        args.name().ifPresent(names -> values.put("name", names));
        args.state().ifPresent(state -> values.put("state", state));
        try {
            return record.of(values);
        } catch (IllegalArgumentException e) {
            throw new TaskFailure("bad arguments for " + manager + ", which this host has: " + e.getMessage(), e);
        }
    }
}
