package org.woolyprovision.engine.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;

/** Replaces a file so that a reader, or the disk after a crash, has all of the old content or all of the new. */
public final class AtomicFile {
    private static final int MOST_LINKS = 40;

    /** Who may read a new file, whatever the umask. One that exists keeps its mode, owner and group. */
    public enum Readers {
        OWNER("rw-------"),
        ALL("rw-r--r--");

        private final String permissions;

        Readers(String permissions) {
            this.permissions = permissions;
        }

        private Set<PosixFilePermission> permissions() {
            return PosixFilePermissions.fromString(permissions);
        }
    }

    private AtomicFile() {}

    public static void write(Path file, String text, Readers readers) throws IOException {
        write(file, text.getBytes(UTF_8), readers, false, AtomicFile::rename);
    }

    /** Only the owner can read the result, whatever mode the file had. */
    public static void writePrivately(Path file, byte[] content) throws IOException {
        write(file, content, Readers.OWNER, true, AtomicFile::rename);
    }

    /** As {@link #writePrivately}, but a file that is there stays, also one that another process makes meanwhile. */
    public static void createPrivately(Path file, byte[] content) throws IOException {
        write(file, content, Readers.OWNER, true, (staged, target) -> {
            try {
                Files.createLink(target, staged);
            } catch (FileAlreadyExistsException e) {
                // Then that one serves both.
            }
        });
    }

    /** Makes a folder and those above it, through no link of another user's. */
    public static void makeFolders(Path folder, FileAttribute<?>... attributes) throws IOException {
        Files.createDirectories(withoutLinks(folder.toAbsolutePath(), folder, 0), attributes);
    }

    private interface Landing {
        void land(Path staged, Path target) throws IOException;
    }

    private static void write(Path file, byte[] content, Readers readers, boolean privately, Landing landing)
            throws IOException {
        Path target = follow(file);
        Path staged = stagedBeside(target);
        try {
            try (FileChannel channel = FileChannel.open(
                    staged,
                    Set.of(CREATE_NEW, WRITE),
                    PosixFilePermissions.asFileAttribute(Readers.OWNER.permissions()))) {
                ByteBuffer bytes = ByteBuffer.wrap(content);
                while (bytes.hasRemaining()) {
                    channel.write(bytes);
                }
                giveAttributes(staged, target, readers, privately);
                channel.force(true);
            }
            landing.land(staged, target);
        } finally {
            Files.deleteIfExists(staged);
        }
    }

    /** Makes {@code link} a symbolic link to {@code target}, with no moment at which it is missing. */
    public static void link(Path link, Path target) throws IOException {
        Path staged = Files.createSymbolicLink(stagedBeside(link), target);
        try {
            rename(staged, link);
        } finally {
            Files.deleteIfExists(staged);
        }
    }

    /** Fails where {@link #write} would, short of a full disk, and leaves nothing behind. */
    public static void probe(Path file) throws IOException {
        Path target = follow(file);
        Files.delete(Files.createFile(stagedBeside(target)));
        Path folder = folderOf(target);
        boolean sticky = ((int) Files.getAttribute(folder, "unix:mode") & 01000) != 0;
        if (sticky
                && Files.exists(target)
                && !LocalUser.isRoot()
                && !LocalUser.owns(target)
                && !LocalUser.owns(folder)) {
            throw new FileSystemException(file.toString(), null, "it belongs to another user");
        }
    }

    /** node_exporter reads every name that ends in .prom, hidden or not. */
    private static Path stagedBeside(Path target) {
        return target.resolveSibling(".wooly-provision-" + UUID.randomUUID() + ".tmp");
    }

    private static Path follow(Path file) throws IOException {
        Path target = withoutLinks(file.toAbsolutePath(), file, 0);
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new FileSystemException(
                    file.toString(), null, Files.isDirectory(target) ? "it is a folder" : "it is not a regular file");
        }
        return target;
    }

    private static Path withoutLinks(Path path, Path asGiven, int links) throws IOException {
        Path folder = path.getParent();
        Path place =
                folder == null ? path : withoutLinks(folder, asGiven, links).resolve(path.getFileName());
        if (!Files.isSymbolicLink(place)) {
            return place;
        }
        // Whoever made the link would choose which file we overwrite.
        if (!LocalUser.owns(place) && (int) Files.getAttribute(place, "unix:uid", NOFOLLOW_LINKS) != 0) {
            throw new FileSystemException(asGiven.toString(), null, place + " is another user's symbolic link");
        }
        if (links == MOST_LINKS) {
            throw new FileSystemException(asGiven.toString(), null, "its symbolic links form a loop");
        }
        return withoutLinks(place.resolveSibling(Files.readSymbolicLink(place)), asGiven, links + 1);
    }

    private static void giveAttributes(Path staged, Path target, Readers readers, boolean privately)
            throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(staged, PosixFileAttributeView.class, NOFOLLOW_LINKS);
        if (!Files.exists(target) || mayBePlanted(target)) {
            view.setPermissions(readers.permissions());
            return;
        }
        PosixFileAttributes old = Files.readAttributes(target, PosixFileAttributes.class);
        UserPrincipal owner = LocalUser.isRoot() ? old.owner() : view.getOwner();
        try {
            view.setGroup(old.group());
        } catch (FileSystemException notOurGroup) {
            // The old mode was meant for another group than the one that the file now gets.
            view.setPermissions(readers.permissions());
            return;
        }
        view.setPermissions(privately ? readers.permissions() : old.permissions());
        view.setOwner(owner);
    }

    /** In a folder such as /tmp, anyone could have made the file first in order to read what replaces it. */
    private static boolean mayBePlanted(Path target) throws IOException {
        return !LocalUser.owns(target)
                && Files.getPosixFilePermissions(folderOf(target)).contains(PosixFilePermission.OTHERS_WRITE);
    }

    private static void rename(Path staged, Path target) throws IOException {
        Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
        Path folder = folderOf(target);
        if (Files.isReadable(folder)) {
            try (FileChannel channel = FileChannel.open(folder, READ)) {
                channel.force(true);
            }
        }
    }

    private static Path folderOf(Path file) {
        return Objects.requireNonNull(file.toAbsolutePath().getParent());
    }
}
