package org.woolyprovision.wooly.injection;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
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
import org.woolyprovision.engine.text.LosslessUtf8;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.module.FileEdits;

/** The plugin is optional, since a required one that a host lacks, or that an upgrade of Slurm outdates, stops every job. */
@Named("wooly_plugstack")
@Doc("Keeps the SPANK plugin's line in `plugstack.conf`, or takes it out, and keeps every other byte.")
public final class WoolyPlugstack implements TaskModule<WoolyPlugstack.Args> {

    private static final Pattern OURS = Pattern.compile(
            "(?m)^[ \\t]*(optional|required)[ \\t]+/\\S*/woolyai\\.so[ \\t]+\\S*/job-variables\\.sh[^\\r\\n]*(\\r?\\n|$)");

    public record Args(
            @Doc("The main `slurm.conf`, which tells where the file is.")
            HostPath conf,

            @Doc("The line; without it ours goes.") Optional<String> line,

            @Doc("If false, the task is deferred in place of an edit.") @Default("true")
            boolean edit) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        HostPath file = FileEdits.filesOn(host, Optional.empty())
                .meaningOf(args.conf())
                .value("PlugStackConfig")
                .map(path -> path.startsWith("/") ? new HostPath(path) : HostFiles.beside(args.conf(), path))
                .orElse(HostFiles.beside(args.conf(), "plugstack.conf"));
        Optional<Content> present = host.content(file);
        String before =
                present.map(content -> LosslessUtf8.decode(content.bytes())).orElse("");
        String after = edited(before, args.line());
        if (after.equals(before)) {
            return Outcome.of(Result.OK);
        }
        if (!args.edit()) {
            return Outcome.of(Result.OK.deferring("Slurm's files are left to the site. "
                    + args.line()
                            .map(line -> "Add this to " + file + ":\n" + line)
                            .orElse("Take the line of woolyai.so out of " + file + ".")));
        }
        return Outcome.of(new Change.WriteFile(
                file, Content.of(after), present.isPresent() ? Attributes.KEEP : Attributes.ofMode("0644")));
    }

    static String edited(String text, Optional<String> line) {
        List<String> ours =
                OURS.matcher(text).results().map(found -> found.group().strip()).toList();
        if (ours.equals(line.stream().toList())) {
            return text;
        }
        String others = OURS.matcher(text).replaceAll("");
        String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
        return line.map(wanted ->
                        others + (others.isEmpty() || others.endsWith("\n") ? "" : lineEnd) + wanted + lineEnd)
                .orElse(others);
    }
}
