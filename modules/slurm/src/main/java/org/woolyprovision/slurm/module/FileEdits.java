package org.woolyprovision.slurm.module;

import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.version.SlurmVersion;

/** What the modules that edit Slurm's files share. */
public final class FileEdits {
    static final String PATH_DOC =
            "The main `slurm.conf`. Included files are followed, and edited where the setting lives.";
    static final String VERSION_DOC =
            "The Slurm that reads the files. Where it matters and is left out, the host is asked.";

    private FileEdits() {}

    public static HostFiles filesOn(HostView host, Optional<SlurmVersion> version) {
        return new HostFiles(
                host,
                () -> version.or(() ->
                        SlurmHost.on(host, Optional.empty(), Optional.empty()).version()));
    }

    public static Outcome writing(Supplier<Map<String, byte[]>> edit, Attributes attributes) {
        return Outcome.of(HostFiles.blamingHost(edit).entrySet().stream()
                .map(file -> new Change.WriteFile(new HostPath(file.getKey()), Content.of(file.getValue()), attributes))
                .toList());
    }
}
