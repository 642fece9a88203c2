package org.woolyprovision.slurm.syntax;

import java.util.Optional;
import org.woolyprovision.slurm.version.SlurmVersion;

/** Where Slurm's files come from. */
public interface ConfSource {
    /** The content of a file, or nothing if there is none. */
    Optional<byte[]> read(String path);

    /** The Slurm that reads the files, if it can be told. Asked only where the answer matters. */
    Optional<SlurmVersion> version();
}
