package org.woolyprovision.core.transfer;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;

/** Brings a host's file to the control machine. A large one comes in parts, and waits in a private file. */
final class RemoteFile {
    private static final int PART = 4 << 20;

    private record Part(HostPath path, long number) implements Fact<byte[]> {
        @Override
        public Command command() {
            return Command.script(
                            RemoteFile.class, "read-part.sh", path.text(), String.valueOf(PART), String.valueOf(number))
                    .within(Duration.ofHours(1));
        }

        @Override
        public byte[] parse(CommandResult result) {
            if (!result.succeeded() || !result.stderr().isEmpty()) {
                throw new TaskFailure(
                        "cannot read " + path + ": " + result.stderr().strip());
            }
            return Base64.getDecoder().decode(result.stdout());
        }

        /** So that no cache holds it. */
        @Override
        public boolean live() {
            return true;
        }
    }

    private RemoteFile() {}

    /** @param earlier a file on the control machine that may have this content already */
    static Content content(HostPath path, Path earlier, HostView host) {
        FileState state = host.follow(path);
        if (state.size() <= PART || state.inode().isPlanned()) {
            return host.content(path).orElseThrow();
        }
        Optional<String> checksum = host.checksum(path);
        if (Files.isRegularFile(earlier)
                && checksum.equals(Optional.of(Content.of(earlier).sha256()))) {
            return Content.of(earlier);
        }
        Content content = spooled(host.resolve(path), state.size(), host);
        if (!checksum.equals(Optional.of(content.sha256()))) {
            throw new TaskFailure(
                    path + " changed while it was being fetched. Copy it on the host first, and fetch the copy.");
        }
        return content;
    }

    private static Content spooled(HostPath path, long size, HostView host) {
        try {
            Path spool = Files.createTempFile("wooly-provision-fetch", "");
            spool.toFile().deleteOnExit();
            try (OutputStream out = Files.newOutputStream(spool)) {
                for (long number = 0; number * PART < size; number++) {
                    out.write(host.read(new Part(path, number)));
                }
            }
            return Content.of(spool);
        } catch (IOException e) {
            throw new TaskFailure(
                    "cannot keep " + path + " in the control machine's temporary folder: " + e.getMessage()
                            + ". Free some space there.",
                    e);
        }
    }
}
