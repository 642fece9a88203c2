package org.woolyprovision.slurm.module;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.plan.Account;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Inode;

/** A host that has only these files, and on which every command prints nothing. */
record FilesInMemory(Map<String, String> files) implements HostView {
    @Override
    public String name() {
        return "memory";
    }

    @Override
    public FileState stat(HostPath path) {
        Account root = new Account("root", 0);
        return content(path)
                .map(file -> new FileState(
                        FileState.Kind.FILE,
                        new FileMode(0644),
                        root,
                        root,
                        file.size(),
                        Instant.EPOCH,
                        "",
                        Set.of(),
                        Inode.NONE))
                .orElse(FileState.ABSENT);
    }

    @Override
    public HostPath resolve(HostPath path) {
        return path;
    }

    @Override
    public Optional<String> checksum(HostPath path) {
        return content(path).map(Content::sha256);
    }

    @Override
    public Optional<Content> content(HostPath path) {
        return Optional.ofNullable(files.get(path.text())).map(Content::of);
    }

    @Override
    public List<String> list(HostPath directory) {
        throw new UnsupportedOperationException("no Slurm module lists a folder");
    }

    @Override
    public <T> T read(Fact<T> fact) {
        return fact.parse(CommandResult.of(0, "", ""));
    }
}
