package org.woolyprovision.engine.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README and the pages under docs/. */
public record Manual(Path checkout) {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```");

    public record Example(String page, String language, String text) {}

    public List<Path> pages() throws IOException {
        try (Stream<Path> files = Files.list(checkout.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(checkout.resolve("README.md")),
                            files.filter(file -> file.toString().endsWith(".md"))
                                    .sorted())
                    .toList();
        }
    }

    /** The fenced blocks of one language, in order. */
    public List<Example> examples(String language) {
        List<Example> examples = new ArrayList<>();
        try {
            for (Path page : pages()) {
                BLOCK.matcher(Files.readString(page))
                        .results()
                        .filter(block -> block.group(1).equals(language))
                        .forEach(block ->
                                examples.add(new Example(page.getFileName().toString(), language, block.group(2))));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return examples;
    }
}
