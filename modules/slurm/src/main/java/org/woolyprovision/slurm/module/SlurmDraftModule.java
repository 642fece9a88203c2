package org.woolyprovision.slurm.module;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.layout.EditedLines;
import org.woolyprovision.slurm.layout.SeenFile;

@Named("slurm_draft")
@Doc(
        "After edits under `provision_draft`: registers in `lines` what they would take out of each file and put in, in `claims` which of those files another tool generates, and in `unwritable` which the host may not replace.")
public final class SlurmDraftModule implements TaskModule<SlurmDraftModule.Args> {

    public record Args(
            @Doc("From the `seen.files` that `slurm_facts` registered.")
            List<SeenFile> files) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        List<String> lines = new ArrayList<>();
        List<String> claims = new ArrayList<>();
        List<String> unwritable = new ArrayList<>();
        for (SeenFile file : args.files()) {
            Optional<String> edit = host.content(new HostPath(file.path()))
                    .filter(draft -> !draft.sha256().equals(file.checksum()))
                    .map(draft -> EditedLines.between(
                            file.checksum().isEmpty() ? "" : host.read(new OnDisk(file.path())),
                            new String(draft.bytes(), UTF_8)))
                    .filter(text -> !text.isEmpty());
            edit.ifPresent(text -> lines.add(file.path() + ":\n" + text));
            if (edit.isPresent() && !file.writable()) {
                unwritable.add(file.path() + " on " + host.name());
            }
            if (edit.isPresent() && !file.generatedBy().isEmpty()) {
                claims.add(file.path() + " says \"" + file.generatedBy() + "\"");
            }
        }
        return Outcome.of(Result.OK
                .with("lines", String.join("\n", lines))
                .with("claims", claims)
                .with("unwritable", unwritable));
    }

    /** The view shows only the draft. */
    private record OnDisk(String path) implements Fact<String> {
        @Override
        public Command command() {
            return Command.of("cat", "--", path);
        }

        @Override
        public String parse(CommandResult result) {
            if (!result.succeeded() || result.truncated()) {
                throw new TaskFailure(path + " cannot be read to its end: " + result.explanation());
            }
            return result.stdout();
        }
    }
}
