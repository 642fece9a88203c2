package org.woolyprovision.cli.settings;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.local.LocalUser;

/** Paths as people write them in flags and settings. */
public final class UserPaths {
    public static final String REMEDY =
            "check it for stray characters; a name outside ASCII needs a UTF-8 locale, such as LC_ALL=C.UTF-8";

    private UserPaths() {}

    /** {@code ~/} is the home folder; any other relative path starts at {@code folder}. */
    public static Path resolve(Path folder, String written) {
        try {
            String home = LocalUser.home();
            return written.startsWith("~/") ? Path.of(home, written.substring(2)) : folder.resolve(written);
        } catch (InvalidPathException e) {
            throw new InputException("\"" + written + "\" cannot be a file's name", REMEDY);
        }
    }

    /** As in Ansible, a source with a comma is a list of hosts, unless a file has that name. */
    public static String inventorySource(Path folder, String written) {
        Path path = resolve(folder, written);
        return written.contains(",") && !Files.exists(path) ? written : path.toString();
    }
}
