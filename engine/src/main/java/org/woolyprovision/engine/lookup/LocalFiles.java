package org.woolyprovision.engine.lookup;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.input.InputLog;
import org.woolyprovision.engine.input.SizeLimit;
import org.woolyprovision.engine.local.LocalUser;
import org.woolyprovision.engine.vault.Vault;

/** Finds and reads the files of lookups. One that a dry run has left unwritten is unknown, and not missing. */
record LocalFiles(LookupRun machine, List<Path> folders) {
    /** Where {@code name} is looked for: in each folder's {@code subfolder}, which may be empty, then in the folder. */
    List<Path> candidates(String subfolder, String name) {
        try {
            if (name.equals("~") || name.startsWith("~/")) {
                String home = LocalUser.home();
                return List.of(Path.of(home + name.substring(1)).normalize());
            }
            if (name.startsWith("/")) {
                return List.of(Path.of(name).normalize());
            }
            return places(subfolder).stream().map(place -> place.resolve(name)).toList();
        } catch (InvalidPathException e) {
            throw new InputException(
                    "a lookup cannot use this name of a file: " + e.getReason(),
                    "check the name, and that the locale is a UTF-8 one");
        }
    }

    List<Path> places(String subfolder) {
        Set<Path> places = new LinkedHashSet<>();
        for (Path given : folders) {
            Path folder = given.toAbsolutePath().normalize();
            Path parent = folder.getParent();
            // A task in a folder below a role's "tasks" also sees the files in there.
            if (parent != null && parent.endsWith("tasks")) {
                places.addAll(List.of(parent.resolveSibling(subfolder), parent));
            }
            places.addAll(List.of(folder.resolve(subfolder), folder));
        }
        return List.copyOf(places);
    }

    /** The first that exists. */
    Optional<Path> first(List<Path> candidates) {
        for (Path candidate : candidates) {
            requireWritten(candidate.normalize()::startsWith);
            if (Files.exists(candidate)) {
                if (!Files.isDirectory(candidate)) {
                    InputLog.note(candidate);
                }
                return Optional.of(candidate);
            }
        }
        requireWritten(path -> candidates.stream().map(Path::normalize).anyMatch(path::startsWith));
        foundNothing();
        return Optional.empty();
    }

    /** Throws if an earlier task that did not really run would have written such a path. */
    void requireWritten(Predicate<Path> matters) {
        if (machine.unwritten().stream().anyMatch(matters)) {
            throw unknown();
        }
    }

    /** Throws if that may be for want of a task that did not really run. */
    void foundNothing() {
        if (machine.mayLackFiles()) {
            throw unknown();
        }
    }

    private static UnknownValueException unknown() {
        return new UnknownValueException("an earlier task may write the file that this one looks up");
    }

    Path require(String subfolder, String name) {
        List<Path> candidates = candidates(subfolder, name);
        return first(candidates).orElseThrow(() -> missing("\"" + name + '"', candidates));
    }

    static InputException missing(String what, List<Path> candidates) {
        String places = candidates.stream()
                .filter(path -> path.getFileSystem().equals(FileSystems.getDefault()))
                .map(Path::toString)
                .collect(Collectors.joining(", "));
        return new InputException(
                "cannot find " + what + " on the control machine", "check the name; looked for " + places);
    }

    String text(String name, String encoding) {
        Path file = require("files", name);
        try {
            return charset(encoding)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(Vault.contentOf(file, SizeLimit.HELD)))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new InputException(
                    file + " is not " + encoding + " text", "save it so, or put it on the host with the copy module");
        } catch (IOException e) {
            throw new InputException(
                    "cannot read " + file + " on the control machine", "name a file that your user may read");
        }
    }

    /** Python's names may have a hyphen or an underscore where Java's have none. */
    private static Charset charset(String encoding) {
        return Stream.of(encoding, encoding.replace('_', '-'), encoding.replaceAll("[-_]", ""))
                .filter(name -> name.matches("\\p{Alnum}[\\w.-]*") && Charset.isSupported(name))
                .map(Charset::forName)
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "the encoding \"" + encoding + "\" is not supported", "save the file as utf-8"));
    }
}
