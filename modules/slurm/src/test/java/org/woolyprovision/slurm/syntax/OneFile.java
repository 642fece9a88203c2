package org.woolyprovision.slurm.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.woolyprovision.slurm.version.SlurmVersion;

/** A configuration that is a single file in memory, read by Slurm 24.11. */
public record OneFile(byte[] content) implements ConfSource {
    public static final String PATH = "/etc/slurm/file.conf";

    public static OneFile of(String text) {
        return new OneFile(text.getBytes(UTF_8));
    }

    @Override
    public Optional<byte[]> read(String path) {
        return path.equals(PATH) ? Optional.of(content) : Optional.empty();
    }

    @Override
    public Optional<SlurmVersion> version() {
        return SlurmVersion.find("24.11");
    }

    public FileTree tree(Grammar grammar) {
        return FileTree.load(grammar, PATH, this);
    }

    public OneFile edited(Grammar grammar, Function<FileTree, Map<String, byte[]>> edit) {
        return new OneFile(edit.apply(tree(grammar)).getOrDefault(PATH, content));
    }

    public String text() {
        return new String(content, UTF_8);
    }
}
