package org.woolyprovision.slurm.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.Set;
import org.woolyprovision.slurm.syntax.ConfFile;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.syntax.Statement;

/** The settings of {@code cgroup.conf}. Of two lines for one key, the later counts. */
record CgroupConf(ConfFile file) {

    /** An empty one where the site has none. */
    static CgroupConf of(SlurmFiles files) {
        return new CgroupConf(files.cgroup()
                .orElseGet(() -> ConfFile.parse(
                        FileTree.folderOf(files.main().tree().main().path()) + "cgroup.conf", new byte[0])));
    }

    Optional<Statement> line(String key) {
        return file.statements().stream()
                .filter(statement -> statement.line().startsWith(key))
                .reduce((earlier, later) -> later);
    }

    /** Empty if it is not set. */
    String value(String key) {
        return line(key).map(statement -> statement.line().subject()).orElse("");
    }

    CgroupConf with(String key, String value) {
        byte[] bytes = line(key)
                .map(statement -> file.bytesWith(
                        statement, raw -> statement.line().with(key, value).raw()))
                .orElseGet(() -> appending(key + "=" + value + "\n"));
        return new CgroupConf(ConfFile.parse(file.path(), bytes));
    }

    Fix.Patch patchTo(CgroupConf edited) {
        return Fix.Patch.between(file.path(), Set.of(), file.bytes(), edited.file.bytes());
    }

    private byte[] appending(String line) {
        return file.statements().isEmpty()
                ? line.getBytes(UTF_8)
                : file.bytesWith(file.at(Integer.MAX_VALUE), raw -> raw + (raw.endsWith("\n") ? "" : "\n") + line);
    }
}
