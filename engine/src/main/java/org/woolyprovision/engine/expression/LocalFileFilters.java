package org.woolyprovision.engine.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.glob.Wildcard;
import org.woolyprovision.engine.local.LocalUser;

/** The filters and tests that look at the control machine's files and environment, never at a host's. */
final class LocalFileFilters {
    private static final Pattern VARIABLE = Pattern.compile("\\$(?:(\\w+)|\\{([^}]*)})");
    private static final int MOST_LINKS = 40;
    private static final int HOME_FIELD = 5;

    private interface Question {
        boolean ask(Path path) throws IOException;
    }

    private LocalFileFilters() {}

    static void addFilters(Library filters) {
        filters.add("realpath", "", call -> real(call.inputString()));
        filters.add("expanduser", "", call -> expandUser(call.inputString()));
        filters.add(
                "expandvars",
                "",
                call -> VARIABLE.matcher(call.inputString())
                        .replaceAll(use -> Matcher.quoteReplacement(
                                System.getenv().getOrDefault(use.group(use.group(1) != null ? 1 : 2), use.group()))));
        filters.add("fileglob", "", call -> glob(call.inputString()));
    }

    static void addTests(Library tests) {
        tests.add("abs is_abs", "", call -> call.inputString().startsWith("/"));
        tests.add("directory is_dir", "", call -> holds(call.inputString(), Files::isDirectory));
        tests.add("file is_file", "", call -> holds(call.inputString(), Files::isRegularFile));
        tests.add("link is_link", "", call -> holds(call.inputString(), Files::isSymbolicLink));
        tests.add("exists", "", call -> holds(call.inputString(), Files::exists));
        tests.add(
                "link_exists",
                "",
                call -> holds(call.inputString(), path -> Files.exists(path, LinkOption.NOFOLLOW_LINKS)));
        tests.add("mount is_mount", "", call -> holds(call.inputString(), LocalFileFilters::isMount));
        tests.add("same_file is_same_file", "other", call -> {
            String other = existing(call, call.string("other"));
            return holds(existing(call, call.inputString()), path -> Files.isSameFile(path, Path.of(other)));
        });
        tests.add(
                "vaulted_file",
                "",
                call -> holds(existing(call, call.inputString()), path -> {
                    byte[] mark = "$ANSIBLE_VAULT".getBytes(UTF_8);
                    try (InputStream content = Files.newInputStream(path)) {
                        return Arrays.equals(mark, content.readNBytes(mark.length));
                    }
                }));
    }

    private static String existing(Call call, String path) {
        if (!holds(path, Files::isReadable)) {
            throw call.error("cannot read a file on the control machine", "check with \"is exists\" first");
        }
        return path;
    }

    /** As in Python, what cannot be looked at is not there. */
    private static boolean holds(String path, Question question) {
        try {
            return !path.isEmpty() && question.ask(Path.of(path.endsWith("/") ? path + "." : path));
        } catch (IOException | InvalidPathException e) {
            return false;
        }
    }

    private static boolean isMount(Path path) throws IOException {
        Path parent = path.toRealPath().getParent();
        return !Files.isSymbolicLink(path)
                && (parent == null
                        || !Files.getAttribute(path, "unix:dev").equals(Files.getAttribute(parent, "unix:dev")));
    }

    /** Follows the links that exist; the rest of the path stays as it is written. */
    private static String real(String path) {
        Deque<String> left = new ArrayDeque<>(PathFilters.names(PathFilters.absolute(path)));
        Path reached = Path.of("/");
        int links = 0;
        try {
            while (!left.isEmpty()) {
                Path next = reached.resolve(left.pop()).normalize();
                if (Files.isSymbolicLink(next) && links++ < MOST_LINKS) {
                    Path target = Files.readSymbolicLink(next);
                    reached = target.isAbsolute() ? Path.of("/") : reached;
                    new ArrayDeque<>(PathFilters.names(target.toString()))
                            .descendingIterator()
                            .forEachRemaining(left::push);
                } else {
                    reached = next;
                }
            }
        } catch (IOException | InvalidPathException e) {
            throw new InputException("cannot follow this path on the control machine", "check its name and its links");
        }
        return reached.toString();
    }

    private static String expandUser(String path) {
        if (!path.startsWith("~")) {
            return path;
        }
        String user = path.substring(1).split("/", 2)[0];
        Optional<String> home = user.isEmpty() ? Optional.of(LocalUser.home()) : homeOf(user);
        return home.map(folder -> Strings.strip(folder, "/", false, true) + path.substring(1 + user.length()))
                .map(expanded -> expanded.isEmpty() ? "/" : expanded)
                .orElse(path);
    }

    private static Optional<String> homeOf(String user) {
        if (user.equals(System.getProperty("user.name"))) {
            return Optional.of(System.getProperty("user.home"));
        }
        try {
            return Files.readAllLines(Path.of("/etc/passwd")).stream()
                    .map(line -> line.split(":"))
                    .filter(fields -> fields.length > HOME_FIELD && fields[0].equals(user))
                    .map(fields -> fields[HOME_FIELD])
                    .findFirst();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static List<String> glob(String pattern) {
        List<String> found = List.of(pattern.startsWith("/") ? "/" : "");
        for (String part : pattern.replaceFirst("^/+", "").split("/+", -1)) {
            found = found.stream()
                    .flatMap(folder ->
                            matching(folder, part).stream().map(name -> PathFilters.join(List.of(folder, name))))
                    .toList();
        }
        return found.stream()
                .filter(path -> holds(path, Files::isRegularFile))
                .sorted()
                .toList();
    }

    private static List<String> matching(String folder, String part) {
        if (!Wildcard.occursIn(part)) {
            return List.of(part);
        }
        Predicate<String> matches = Wildcard.ofFileName(part);
        try (Stream<Path> entries = Files.list(Path.of(folder))) {
            return entries.map(entry -> String.valueOf(entry.getFileName()))
                    .filter(matches)
                    .toList();
        } catch (IOException | IllegalArgumentException e) {
            return List.of();
        }
    }
}
