package org.woolyprovision.core.file;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.input.SizeLimit;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.vault.Vault;

/** Reads sources on the control machine, which may lie in a jar. */
public final class LocalFiles {
    private static final FileMode IN_A_JAR = new FileMode(0644);

    private LocalFiles() {}

    static FileMode mode(Path file) {
        try {
            if (file.getFileSystem().supportedFileAttributeViews().contains("unix")) {
                return new FileMode((Integer) Files.getAttribute(file, "unix:mode") & 07777);
            }
            return IN_A_JAR;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Content content(Path file, boolean decrypt) {
        if (!Files.isRegularFile(file)) {
            throw new InputException(
                    "cannot copy " + file + ": it is a broken link, a device or a pipe", "copy only files and folders");
        }
        try {
            return decrypt && Vault.isEncrypted(file)
                    ? Content.of(Vault.contentOf(file, SizeLimit.HELD))
                    : Content.of(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
