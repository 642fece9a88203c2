package org.woolyprovision.engine.saved;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.woolyprovision.engine.yaml.Folders;

/** Writes files that appear whole, and that only their owner can read. */
final class PrivateFiles {
    private PrivateFiles() {}

    interface Landing {
        void land(Path staged) throws IOException;
    }

    static void write(Path file, String text, Landing landing) throws IOException {
        // A temporary file is made with mode 0600.
        Path staged = Files.createTempFile(Folders.holding(file), ".wooly-provision-", "");
        try {
            Files.writeString(staged, text, UTF_8);
            try (FileChannel channel = FileChannel.open(staged, StandardOpenOption.WRITE)) {
                channel.force(true);
            }
            landing.land(staged);
        } finally {
            Files.deleteIfExists(staged);
        }
    }

    /** Java's own message is often only the path. */
    static String reason(IOException fault) {
        if (fault instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (fault instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        return String.valueOf(fault instanceof FileSystemException system ? system.getReason() : fault.getMessage());
    }
}
