package org.woolyprovision.slurm.doctor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.input.SizeLimit;
import org.woolyprovision.slurm.syntax.ConfSource;
import org.woolyprovision.slurm.version.SlurmVersion;

/** Slurm's files in a folder of this machine, which may be a copy of a cluster's. */
public record Folder(Path folder, Optional<SlurmVersion> version, Path current) implements ConfSource {

    /** An absolute path is first looked for in the folder, under as much of its end as is there. */
    @Override
    public Optional<byte[]> read(String name) {
        if (name.contains("\0")) {
            return Optional.empty();
        }
        Path path = Path.of(name);
        Stream<Path> copies = path.isAbsolute() && !path.startsWith(folder)
                ? IntStream.range(0, path.getNameCount())
                        .mapToObj(first -> folder.resolve(path.subpath(first, path.getNameCount())))
                : Stream.empty();
        return Stream.concat(copies, Stream.of(current.resolve(path)))
                .filter(Files::isRegularFile)
                .findFirst()
                .map(Folder::bytes);
    }

    private static byte[] bytes(Path file) {
        try {
            return SizeLimit.HELD.read(file, file.toString());
        } catch (IOException e) {
            throw new InputException(
                    file + " cannot be read", "check its permissions, or run as a user who may read it");
        }
    }
}
