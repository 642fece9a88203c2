package org.woolyprovision.engine.connect;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.PatternSyntaxException;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.local.LocalUser;
import org.woolyprovision.engine.shell.ShellWords;
import org.woolyprovision.engine.ssh.TextFiles;

/** The ssh_config files of one run, each read once. Safe for many threads. */
final class ConfigFiles {
    private final Map<Path, List<Block>> read = new ConcurrentHashMap<>();
    private final Map<Path, List<Path>> matched = new ConcurrentHashMap<>();

    /**
     * A Host or Match line and what follows it. A file's first block has no such line.
     *
     * @param criteria the words of that line
     */
    record Block(Optional<Directive> header, List<String> criteria, List<Directive> body) {}

    List<Block> blocks(Path file) {
        return read.computeIfAbsent(file, ConfigFiles::parse);
    }

    /** The files that a pattern with wildcards names, in the order of their names. */
    List<Path> matching(Path pattern) {
        return matched.computeIfAbsent(pattern, ConfigFiles::glob);
    }

    /** The file, if it is there. */
    List<Path> own(Path file) {
        return matched.computeIfAbsent(file, unused -> safe(List.of(file)));
    }

    private static List<Block> parse(Path file) {
        List<Block> blocks = new ArrayList<>();
        List<Directive> body = new ArrayList<>();
        blocks.add(new Block(Optional.empty(), List.of(), body));
        int number = 0;
        for (String line : lines(file)) {
            Optional<Directive> directive = Directive.parse(line, file + ":" + ++number);
            if (directive.filter(found -> found.is("Host") || found.is("Match")).isPresent()) {
                body = new ArrayList<>();
                blocks.add(new Block(directive, directive.get().setting().words(), body));
            } else {
                directive.ifPresent(body::add);
            }
        }
        return blocks;
    }

    private static List<String> lines(Path file) {
        try {
            return TextFiles.lines(file);
        } catch (NoSuchFileException e) {
            throw new InputException("the ssh_config file " + file + " does not exist", "correct the value of -F");
        } catch (IOException e) {
            throw unreadable(file);
        }
    }

    private static List<Path> glob(Path pattern) {
        List<Path> found = List.of(Path.of("/"));
        for (Path part : pattern) {
            found = found.stream()
                    .flatMap(folder -> children(folder, part.toString()).stream())
                    .toList();
        }
        return safe(found);
    }

    private static List<Path> children(Path folder, String pattern) {
        if (!pattern.matches(".*[*?\\[].*")) {
            return List.of(folder.resolve(pattern));
        }
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, pattern.replaceAll("[{}]", "\\\\$0"))) {
            entries.forEach(children::add);
        } catch (IOException | PatternSyntaxException e) {
            // As for a shell, a folder that cannot be listed holds nothing, and a broken pattern is a plain name.
            return List.of(folder.resolve(pattern));
        }
        children.removeIf(child -> child.getFileName().toString().startsWith(".") && !pattern.startsWith("."));
        children.sort(null);
        return children;
    }

    private static List<Path> safe(List<Path> candidates) {
        List<Path> files = candidates.stream().filter(Files::isRegularFile).toList();
        for (Path file : files) {
            if (othersMayChange(file)) {
                throw new InputException(
                        "another user can change " + file + ", which may name commands to run",
                        "make it your own or root's, and run: "
                                + ShellWords.join(List.of("chmod", "go-w", file.toString())));
            }
        }
        return files;
    }

    /** OpenSSH's rule, with Debian's exception for a user's private group. */
    private static boolean othersMayChange(Path file) {
        try {
            PosixFileAttributes attributes = Files.readAttributes(file, PosixFileAttributes.class);
            int owner = (int) Files.getAttribute(file, "unix:uid");
            boolean privateGroup =
                    attributes.group().getName().equals(attributes.owner().getName());
            return (owner != 0 && owner != LocalUser.id())
                    || attributes.permissions().contains(PosixFilePermission.OTHERS_WRITE)
                    || (attributes.permissions().contains(PosixFilePermission.GROUP_WRITE) && !privateGroup);
        } catch (IOException e) {
            throw unreadable(file);
        }
    }

    private static InputException unreadable(Path file) {
        return new InputException(
                "the ssh_config file " + file + " cannot be read",
                "check that it is a file, and its owner and mode; or leave all such files out with -F none in"
                        + " ansible_ssh_common_args");
    }
}
