package org.woolyprovision.wooly.classic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Objects;
import java.util.Optional;
import org.woolyprovision.slurm.config.GresConf;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.syntax.ConfSource;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.syntax.Grammar;
import org.woolyprovision.slurm.version.SlurmVersion;

/** Slurm's files from a table's cell, which has "; " between the lines. */
public record SlurmTexts(String lines) implements ConfSource {

    public static SlurmConf conf(String lines) {
        return SlurmConf.of(FileTree.load(Grammar.SLURM_CONF, "/slurm.conf", new SlurmTexts(lines)));
    }

    static GresConf gres(String lines) {
        return GresConf.of(FileTree.load(Grammar.GRES_CONF, "/gres.conf", new SlurmTexts(lines)));
    }

    @Override
    public Optional<byte[]> read(String path) {
        return Optional.of((Objects.toString(lines, "").replace("; ", "\n") + "\n").getBytes(UTF_8));
    }

    @Override
    public Optional<SlurmVersion> version() {
        return Optional.of(new SlurmVersion(24, 11));
    }
}
