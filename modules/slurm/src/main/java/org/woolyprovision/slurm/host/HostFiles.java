package org.woolyprovision.slurm.host;

import java.util.Optional;
import java.util.function.Supplier;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.syntax.ConfSource;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.syntax.Grammar;
import org.woolyprovision.slurm.version.SlurmVersion;

/** Slurm's files as a host has them, with the changes that a dry run has planned so far. */
public record HostFiles(HostView host, Supplier<Optional<SlurmVersion>> versionSource) implements ConfSource {

    public static HostFiles of(HostView host, SlurmHost slurm) {
        return new HostFiles(host, slurm::version);
    }

    /** Runs work on the files, and reports a fault in one of their lines as the host's and not the playbook's. */
    public static <T> T blamingHost(Supplier<T> work) {
        try {
            return work.get();
        } catch (InputException e) {
            Diagnostic problem = e.diagnostics().get(0);
            SourceRange place = problem.source().orElseThrow(() -> e);
            throw new TaskFailure(
                    place + ": " + problem.summary()
                            + (place.text().isEmpty() ? "" : "\n    " + place.text())
                            + problem.remedy().map(remedy -> "\n= " + remedy).orElse(""),
                    e);
        }
    }

    @Override
    public Optional<byte[]> read(String path) {
        return host.content(new HostPath(path)).map(Content::bytes);
    }

    @Override
    public Optional<SlurmVersion> version() {
        return versionSource.get();
    }

    public FileTree slurmConf(HostPath path) {
        return blamingHost(() -> FileTree.load(Grammar.SLURM_CONF, path.text(), this));
    }

    /** Slurm does without a {@code gres.conf}, so a missing one reads as empty. */
    public FileTree gresConf(HostPath path) {
        return blamingHost(() -> FileTree.loadOrEmpty(Grammar.GRES_CONF, path.text(), this));
    }

    public SlurmConf meaningOf(HostPath slurmConf) {
        return blamingHost(() -> SlurmConf.of(slurmConf(slurmConf)));
    }

    public static HostPath beside(HostPath file, String name) {
        return new HostPath(FileTree.folderOf(file.text()) + name);
    }
}
