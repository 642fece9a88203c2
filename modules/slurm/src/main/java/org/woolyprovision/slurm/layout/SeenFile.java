package org.woolyprovision.slurm.layout;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.config.GeneratedHeader;
import org.woolyprovision.slurm.host.FileSystems;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.syntax.ConfFile;
import org.woolyprovision.slurm.syntax.FileTree;

/**
 * One of Slurm's files as a host sees it. Its inode and times are its folder's if it is missing.
 *
 * @param checksum empty if the file is missing
 * @param generatedBy the comment in which another tool claims it, if any
 * @param cached whether it is a copy that the controller has sent
 * @param volume for a local file system, a name that no other has, not even a clone; otherwise empty
 * @param changed when its content last changed, and its inode, in seconds
 */
public record SeenFile(
        String path,
        String checksum,
        String generatedBy,
        boolean cached,
        boolean writable,
        String fileSystem,
        String volume,
        String inode,
        List<String> changed) {

    /** {@code slurm.conf} first, then its includes, then {@code gres.conf} and its own. */
    public static List<SeenFile> all(HostView host, SlurmHost slurm) {
        if (slurm.conf().isEmpty()) {
            return List.of();
        }
        HostFiles files = HostFiles.of(host, slurm);
        HostPath conf = slurm.requireConf();
        HostPath gres = HostFiles.beside(conf, "gres.conf");
        List<String> paths = Stream.concat(
                        paths(conf, () -> files.slurmConf(conf)), paths(gres, () -> files.gresConf(gres)))
                .distinct()
                .toList();
        List<String> lines = host.readRecent(new Identify(paths));
        List<SeenFile> seen = new ArrayList<>();
        for (int i = 0; i < paths.size(); i++) {
            seen.add(of(host, paths.get(i), lines.get(i)));
        }
        return seen;
    }

    /** Makes a network file system's client forget what it has cached of the main files and their folders. */
    public static void refresh(HostView host, HostPath conf) {
        host.read(new Identify(
                List.of(conf.text(), HostFiles.beside(conf, "gres.conf").text())));
    }

    /** A fault in a file is for the task that edits it to report. */
    private static Stream<String> paths(HostPath main, Supplier<FileTree> tree) {
        try {
            return tree.get().files().stream().map(ConfFile::path);
        } catch (TaskFailure e) {
            return Stream.of(main.text());
        }
    }

    private static SeenFile of(HostView host, String path, String line) {
        // Cached, writable, boot, device, inode, modified, changed, the file system's id and its type.
        String[] words = line.split(" ", 9);
        String type = words[8];
        // A disk's id is cloned with its image. That of a tmpfs is random, and the same in all who have it mounted.
        String volume = type.equals("tmpfs") && !words[7].equals("0") ? words[7] : words[2];
        Optional<Content> content = host.content(new HostPath(path));
        return new SeenFile(
                path,
                content.map(Content::sha256).orElse(""),
                content.flatMap(bytes -> GeneratedHeader.of(ConfFile.parse(path, bytes.bytes())))
                        .orElse(""),
                words[0].equals("yes"),
                words[1].equals("yes"),
                type,
                FileSystems.isLocal(type) ? volume + ":" + words[3] : "",
                words[4],
                List.of(words[5], words[6]));
    }

    boolean isLocal() {
        return !volume.isEmpty();
    }

    /** Equal for all who have the same file system mounted. */
    List<String> localIdentity() {
        return List.of(volume, inode, missingName());
    }

    /** Equal on a file's server and on its clients. */
    List<String> networkIdentity() {
        return List.of(inode, changed.toString(), checksum, missingName());
    }

    /** What is left to go by where a client makes up the inode's number and time. */
    List<String> looseIdentity() {
        return List.of(changed.get(0), checksum, missingName());
    }

    boolean makesUpInodes() {
        return fileSystem.matches("fuse.*|cifs|smb.*|v9fs");
    }

    private String missingName() {
        return checksum.isEmpty() ? path.substring(path.lastIndexOf('/')) : "";
    }

    public Map<String, Object> values() {
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("path", path);
        values.put("checksum", checksum);
        values.put("generated_by", generatedBy);
        values.put("cached", cached);
        values.put("writable", writable);
        values.put("file_system", fileSystem);
        values.put("volume", volume);
        values.put("inode", inode);
        values.put("changed", changed);
        return values;
    }

    private record Identify(List<String> paths) implements Fact<List<String>> {
        @Override
        public Command command() {
            return Command.script(SeenFile.class, "identify.sh", paths.toArray(String[]::new))
                    .within(Duration.ofSeconds(90));
        }

        @Override
        public List<String> parse(CommandResult result) {
            List<String> lines = result.stdout().lines().toList();
            if (!result.succeeded() || lines.size() != paths.size()) {
                throw new TaskFailure(
                        "Looking at Slurm's files failed; check for a hung file system: " + result.explanation());
            }
            return lines;
        }

        /** A reboot must not outdate a saved plan. */
        @Override
        public boolean live() {
            return true;
        }
    }
}
