package org.woolyprovision.wooly.prolog;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.edit.SettingsEdit;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.module.FileEdits;

@Named("wooly_unname")
@Doc("Gives `TaskProlog`, `Prolog` and `Epilog` back to the site, where they name a script of ours that is to go.")
public final class WoolyUnname implements TaskModule<WoolyUnname.Args> {

    public record Args(
            @Doc("The main `slurm.conf`.") HostPath path,
            @Doc("The scripts that are to go.") List<String> retired,

            @Doc("The site's own value of each key; empty for none.")
            Map<String, String> own) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        HostFiles files = FileEdits.filesOn(host, Optional.empty());
        SlurmConf conf = files.meaningOf(args.path());
        Map<String, String> set = new LinkedHashMap<>(args.own());
        set.keySet().removeIf(key -> !args.retired().contains(conf.value(key).orElse("")));
        List<String> unset = set.keySet().stream()
                .filter(key -> set.getOrDefault(key, "").isEmpty())
                .toList();
        unset.forEach(set::remove);
        return set.isEmpty() && unset.isEmpty()
                ? Outcome.of(Result.OK)
                : FileEdits.writing(
                        () -> new SettingsEdit(set, unset, Map.of(), Map.of()).applyTo(files.slurmConf(args.path())),
                        Attributes.KEEP);
    }
}
