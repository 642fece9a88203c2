package org.woolyprovision.core.file;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Change.Liberty;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;

/** What a file is to be filled with. */
sealed interface Payload {
    String sha256(HostView host);

    String digest(Digests.Algorithm algorithm, HostView host);

    FileMode mode(HostView host);

    Change writeTo(HostPath path, Attributes attributes, Optional<Command> validator, Set<Liberty> liberties);

    /** What a write of this to {@code path}, where {@code old} is, must set. */
    default Attributes attributes(Permissions wanted, HostPath path, FileState old, HostView host) {
        return wanted.missingFrom(old, false, host);
    }

    /** Content from the control machine, which came from {@code source} if it came from a file. */
    record Local(Content content, Optional<Path> source) implements Payload {
        @Override
        public String sha256(HostView host) {
            return content.sha256();
        }

        @Override
        public String digest(Digests.Algorithm algorithm, HostView host) {
            return Digests.of(content, algorithm);
        }

        @Override
        public FileMode mode(HostView host) {
            // Ansible keeps text in a private file on its way.
            return source.map(LocalFiles::mode).orElse(new FileMode(0600));
        }

        @Override
        public Change writeTo(
                HostPath path, Attributes attributes, Optional<Command> validator, Set<Liberty> liberties) {
            return new Change.WriteFile(path, content, attributes, validator, liberties);
        }
    }

    /** A regular file on the host. */
    record Remote(HostPath source) implements Payload {
        @Override
        public String sha256(HostView host) {
            return host.checksum(source).orElseThrow();
        }

        @Override
        public String digest(Digests.Algorithm algorithm, HostView host) {
            return Digests.of(source, algorithm, host).orElseThrow();
        }

        @Override
        public FileMode mode(HostView host) {
            return host.follow(source).mode();
        }

        @Override
        public Change writeTo(
                HostPath path, Attributes attributes, Optional<Command> validator, Set<Liberty> liberties) {
            return new Change.CopyFile(path, source, attributes, validator, liberties);
        }

        /** In Ansible such a copy keeps nothing of a file that it replaces: it has its source's mode and a new file's owner. */
        @Override
        public Attributes attributes(Permissions wanted, HostPath path, FileState old, HostView host) {
            if (!old.exists()) {
                return wanted.missingFrom(old, false, host);
            }
            FileState fresh = host.after(List.of(
                            new Change.Remove(path), new Change.WriteFile(path, Content.of(""), Attributes.KEEP)))
                    .map(later -> later.stat(path))
                    .orElse(old);
            return new Attributes(
                    Optional.of(wanted.mode()
                            .map(mode -> mode.applyTo(host.follow(source), false, host))
                            .orElse(mode(host))),
                    wanted.owner()
                            .or(() -> Optional.of(Long.toString(fresh.owner().id()))),
                    wanted.group()
                            .or(() -> Optional.of(Long.toString(fresh.group().id()))));
        }
    }
}
