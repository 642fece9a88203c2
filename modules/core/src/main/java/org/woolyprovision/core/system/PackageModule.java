package org.woolyprovision.core.system;

import java.util.List;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("package")
@Doc("Installs or removes packages, with apt or dnf.")
public final class PackageModule implements TaskModule<PackageModule.Args> {
    enum State {
        PRESENT,
        ABSENT
    }

    record Name(String text) {
        static Name parse(String text) {
            // A final "-" would make apt-get remove the package.
            if (!text.strip().matches("\\w[\\w.+:-]*(?<!-)") || text.matches(".*\\.(deb|rpm)")) {
                throw new IllegalArgumentException(
                        "only plain names are supported: no version ranges, patterns, groups or files");
            }
            return new Name(text.strip());
        }
    }

    record Args(
            @Doc("The packages.") List<Name> name,

            @Doc("Whether they should be installed.") @Default("present")
            State state) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Packages packages = host.read(new Packages.Installed());
        boolean install = args.state() == State.PRESENT;
        List<String> names = args.name().stream()
                .map(Name::text)
                .distinct()
                .filter(name -> install
                        ? !packages.satisfies(name, host)
                        : packages.installed().contains(name))
                .toList();
        if (names.isEmpty()) {
            return Outcome.of(Result.OK);
        }
        String verb = install ? "install" : "remove";
        return Outcome.of(new Change.RunCommand(
                        verb + " " + String.join(", ", names) + " with " + packages.manager(),
                        packages.command(verb, names),
                        Change.Effect.UNDECLARED)
                .undoneBy(packages.command(install ? "remove" : "install", names))
                .setting(new Packages.Installed(), packages.with(names, install)));
    }
}
