package org.woolyprovision.cli.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.local.AtomicFile;
import org.woolyprovision.engine.local.Reasons;

/** The folder that holds a scope's units. Reading a unit that is not ours is refused, so none is ever replaced. */
record UnitFolder(Scope scope, Path folder) {

    /** Those of all units that are named as ours are, whoever wrote them. */
    List<String> names() {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(unit -> unit.matches(Schedule.PREFIX + ".+\\.(service|timer)"))
                    .map(unit -> unit.substring(Schedule.PREFIX.length(), unit.lastIndexOf('.')))
                    .distinct()
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw refusal("read", folder, e);
        }
    }

    /** Finds a schedule also where one of its units is missing, and looks at both. */
    Optional<Schedule> find(String name) {
        Optional<Schedule> service = schedule(Schedule.service(name));
        Optional<Schedule> timer = schedule(Schedule.timer(name));
        return service.or(() -> timer);
    }

    Optional<String> text(String unit) {
        Path file = folder.resolve(unit);
        if (!Files.exists(file, NOFOLLOW_LINKS)) {
            return Optional.empty();
        }
        if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
            throw new InputException(
                    file + " is masked, or a link to a unit that wooly-provision did not write; it is left alone",
                    "see " + scope.command("systemctl") + " unmask, or choose another --name");
        }
        try {
            return Optional.of(new String(Files.readAllBytes(file), UTF_8));
        } catch (IOException e) {
            throw refusal("read", file, e);
        }
    }

    /** Empty text removes the unit. */
    void put(String unit, Optional<String> text) {
        Path file = folder.resolve(unit);
        try {
            if (text.isPresent()) {
                AtomicFile.makeFolders(folder);
                AtomicFile.write(file, text.get(), AtomicFile.Readers.ALL);
            } else {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw refusal("write", file, e);
        }
    }

    static InputException notOurs(Path file) {
        return new InputException(
                file + " was not written by wooly-provision, and is left alone",
                "choose another --name, or move that unit away");
    }

    private Optional<Schedule> schedule(String unit) {
        Path file = folder.resolve(unit);
        return text(unit).map(text -> Mark.read(file, scope, text).orElseThrow(() -> notOurs(file)));
    }

    private static InputException refusal(String verb, Path path, IOException failure) {
        return new InputException("cannot " + verb + " " + path + ": " + Reasons.of(failure), "check its permissions");
    }
}
