package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The types that docs/extending.md lists keep every member that a site's module may have been compiled against. */
@Tag("slow")
class ModuleInterfaceTest {
    private static final String ENGINE = "org.woolyprovision.engine.";
    private static final Path PROMISED = Path.of("src/test/resources/stored/module-interface.txt");

    @Test
    void nothingThatWasPromisedHasGoneAndAllThatIsNewIsPromised() throws Exception {
        List<String> members = members();
        Files.write(Path.of("target/module-interface.txt"), members);

        assertThat(members).as("never take a line out of %s", PROMISED).containsAll(Files.readAllLines(PROMISED));
        assertThat(Files.readAllLines(PROMISED))
                .as("add the new lines of target/module-interface.txt; a new method of an interface needs a default")
                .containsAll(members);
    }

    @Test
    void theyNameNoOtherTypeOfOurs() throws Exception {
        Set<String> named = new TreeSet<>();
        Pattern.compile("\\b[a-z]+\\.[A-Z]\\w+")
                .matcher(String.join("\n", members()).replaceAll("\\b(java|org\\.jspecify)\\.[\\w.]+", ""))
                .results()
                .forEach(name -> named.add(name.group()));

        assertThat(listed()).containsAll(named);
    }

    private static List<String> listed() throws IOException {
        return Files.readAllLines(Path.of("../docs/extending.md")).stream()
                .filter(line -> line.startsWith("| `" + ENGINE))
                .flatMap(row -> {
                    String[] cells = row.replaceAll("[` ]", "").split("\\|");
                    return Stream.of(cells[2].split(",")).map(name -> cells[1].replace(ENGINE, "") + "." + name);
                })
                .toList();
    }

    private static List<String> members() throws Exception {
        List<String> members = new ArrayList<>();
        for (String name : listed()) {
            describe(Class.forName(ENGINE + name), members);
        }
        return members.stream().sorted().toList();
    }

    private static void describe(Class<?> type, List<String> members) {
        StringWriter text = new StringWriter();
        ToolProvider.findFirst("javap")
                .orElseThrow()
                .run(
                        new PrintWriter(text),
                        new PrintWriter(text),
                        "-public",
                        "-cp",
                        System.getProperty("java.class.path"),
                        type.getName());
        text.toString()
                .replace(ENGINE, "")
                .lines()
                .map(String::strip)
                .filter(line ->
                        line.startsWith("public") && !line.matches(".* (toString|hashCode|equals|values|valueOf)\\(.*"))
                .forEach(line -> members.add(type.getName().replace(ENGINE, "") + ": " + line));
        Stream.of(type.getClasses())
                .filter(inner -> inner.getEnclosingClass() == type)
                .forEach(inner -> describe(inner, members));
    }
}
