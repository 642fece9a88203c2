package org.woolyprovision.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.lab.Lab;

/** A site folder and the runs to make in it. {@code docs/ansible.md} has the format. */
record Case(String name, Map<String, String> sections) {
    static final Path RESOURCES =
            Lab.CHECKOUT.resolve("integration-tests/src/test/resources/org/woolyprovision/differential");

    private static final Pattern REGISTER = Pattern.compile("\\bregister: (\\w+)");
    private static final Set<String> SETTINGS = Set.of("tasks", "runs", "ignore", "refused", "setup");

    /** The cases of a folder's files, narrowed by the regular expression in the system property {@code cases}. */
    static List<Case> in(String folder) {
        Pattern wanted = Pattern.compile(System.getProperty("cases", ""));
        try (Stream<Path> files = Files.list(RESOURCES.resolve(folder))) {
            List<Case> cases = new ArrayList<>();
            for (Path file : files.sorted().toList()) {
                cases.addAll(parse(file.getFileName().toString().replace(".txt", ""), Files.readString(file)));
            }
            return cases.stream()
                    .filter(each -> wanted.matcher(each.name).find())
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Case> parse(String topic, String text) {
        return Stream.of(("\n" + text).split("(?m)^=== "))
                .skip(1)
                .map(each -> {
                    String[] parts = each.split("(?m)^--- ");
                    Map<String, String> sections = new LinkedHashMap<>();
                    Stream.of(parts).skip(1).map(part -> part.split("\n", 2)).forEach(part -> {
                        if (sections.put(part[0].strip(), part[1].replaceFirst("\n\n+$", "\n")) != null) {
                            throw new IllegalArgumentException(parts[0].strip() + " has " + part[0] + " twice");
                        }
                    });
                    return new Case(topic + ": " + parts[0].strip(), sections);
                })
                .toList();
    }

    /** The flags of each run. A line that is only a dash has none. */
    List<List<String>> runs() {
        return sections.getOrDefault("runs", "-")
                .lines()
                .map(line -> Pattern.compile("'([^']*)'|(\\S+)")
                        .matcher(line.equals("-") ? "" : line)
                        .results()
                        .map(word -> word.group(1) == null ? word.group(2) : word.group(1))
                        .toList())
                .toList();
    }

    Set<String> ignoredKeys() {
        return Set.copyOf(List.of(sections.getOrDefault("ignore", "")
                .replaceAll("#.*", "")
                .strip()
                .split("\\s+")));
    }

    /** Words of our error, where neither program may run the playbook to its end. */
    String refusal() {
        return sections.getOrDefault("refused", "").strip();
    }

    String setup() {
        return sections.getOrDefault("setup", "");
    }

    void writeTo(Path site, String inventory) throws IOException {
        Files.createDirectories(site.resolve("work"));
        Files.writeString(site.resolve("hosts.ini"), inventory);
        if (sections.containsKey("tasks")) {
            Files.writeString(
                    site.resolve("site.yml"),
                    "- hosts: a\n  gather_facts: false\n  tasks:\n"
                            + sections.get("tasks").replaceAll("(?m)^(?=.)", "    "));
        }
        for (Map.Entry<String, String> section : sections.entrySet()) {
            if (!SETTINGS.contains(section.getKey())) {
                write(site, section.getKey(), section.getValue());
            }
        }
        Set<String> registered = new TreeSet<>();
        sections.values()
                .forEach(text -> REGISTER.matcher(text).results().forEach(name -> registered.add(name.group(1))));
        // Both programs tell their registered values in the same way: by a last play.
        StringBuilder main = new StringBuilder("""
                - import_playbook: site.yml
                - hosts: all
                  gather_facts: false
                  tags: [always]
                  tasks:
                    - {name: registered, debug: {msg: "json {{ {
                """);
        registered.forEach(name -> main.append("        '%s': %s | default('undefined'),\n".formatted(name, name)));
        Files.writeString(site.resolve("main.yml"), main + "        } | to_json }}\"}}\n");
    }

    private static void write(Path site, String header, String text) throws IOException {
        String[] parts = header.split(" \\| ");
        List<String> options = List.of(parts).subList(1, parts.length);
        Path file = site.resolve(parts[0]);
        Files.createDirectories(file.getParent());
        String content = options.contains("crlf") ? text.replace("\n", "\r\n") : text;
        Files.write(
                file,
                options.contains("base64")
                        ? Base64.getMimeDecoder().decode(text)
                        : (options.contains("bom") ? "\uFEFF" + content : content).getBytes(UTF_8));
        if (options.contains("executable")) {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
