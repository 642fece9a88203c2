package org.woolyprovision.engine.ssh;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.woolyprovision.engine.transport.LocalProgram;
import org.woolyprovision.engine.transport.UnreachableException;

/** Gets known_hosts lines from a program, as FreeIPA's clients do. */
final class KnownHostsCommand {
    private static final Pattern TOKEN = Pattern.compile("%(.)");
    private static final Path SOURCE = Path.of("KnownHostsCommand");

    private KnownHostsCommand() {}

    /** Without a key, the program is asked which kinds of key the host should show. */
    static List<KnownHost> about(String name, Optional<KeyBlob> shown, List<String> command) {
        if (command.isEmpty()) {
            return List.of();
        }
        Map<String, String> tokens = Map.of(
                "H", name,
                "I", shown.isPresent() ? "HOSTNAME" : "ORDER",
                "f", shown.map(KeyBlob::fingerprint).orElse("NONE"),
                "K", shown.map(KeyBlob::base64).orElse("NONE"),
                "t", shown.map(KeyBlob::type).orElse("NONE"));
        List<String> lines = run(command.stream()
                .map(word -> TOKEN.matcher(word)
                        .replaceAll(found -> Matcher.quoteReplacement(tokens.getOrDefault(found.group(1), "%"))))
                .toList());
        return IntStream.range(0, lines.size())
                .mapToObj(index -> KnownHost.parse(lines.get(index).strip(), SOURCE, index + 1))
                .flatMap(Optional::stream)
                .filter(entry -> entry.hosts().match(name))
                .toList();
    }

    private static List<String> run(List<String> words) {
        String failure;
        try {
            LocalProgram program = LocalProgram.run(words, Map.of());
            if (program.exit() == 0) {
                return program.output().lines().toList();
            }
            failure = "it ended with " + program.exit() + program.errors();
        } catch (IOException e) {
            failure = "" + e.getMessage();
        }
        throw new UnreachableException("the KnownHostsCommand " + words.get(0) + " failed: " + failure
                + ". Host keys cannot be checked until it is mended.");
    }
}
