package org.woolyprovision.engine.inventory;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.yaml.SourceText;
import org.woolyprovision.engine.yaml.YamlNode;

/** Reads one inventory file in INI form. */
final class IniInventory {
    private static final Pattern SECTION = Pattern.compile("\\[([^:\\]\\s]+)(?::(\\w+))?]\\s*(?:#.*)?");
    private static final Pattern CHILD = Pattern.compile("([^:\\]\\s]+)\\s*(?:#.*)?");
    private static final List<String> KINDS = List.of("hosts", "vars", "children");

    /** A mention of a group before its section: as a child of {@code parent}, or else by a {@code :vars} section. */
    private record Mention(Optional<Group> parent, SourceRange place) {}

    private final HostGraph graph;
    private final Diagnostics problems;
    private final SourceText source;
    private final Map<String, List<Mention>> undeclared = new LinkedHashMap<>();
    private Group group;
    private String kind = "hosts";

    IniInventory(HostGraph graph, Diagnostics problems, SourceText source) {
        this.graph = graph;
        this.problems = problems;
        this.source = source;
        this.group = graph.group(HostGraph.UNGROUPED);
    }

    void read() {
        for (int number = 1; number <= source.lines().size(); number++) {
            try {
                line(number);
            } catch (InputException e) {
                e.diagnostics().forEach(problems::add);
            }
        }
        Set<String> declared = new HashSet<>(graph.groups().keySet());
        declared.removeAll(undeclared.keySet());
        undeclared.forEach((name, mentions) -> problems.add(Diagnostic.of("group \"" + name + "\" is not declared")
                .at(mentions.get(0).place())
                .suggesting(name, declared, "add a [" + name + "] section, which may be empty")));
    }

    private void line(int number) {
        String line = source.lines().get(number - 1).strip();
        if (line.isEmpty() || line.startsWith("#") || line.startsWith(";")) {
            return;
        }
        SourceRange place = source.wholeLine(number);
        Matcher section = SECTION.matcher(line);
        if (section.matches()) {
            section(section.group(1), Objects.requireNonNullElse(section.group(2), "hosts"), place);
        } else if (line.startsWith("[") && (line.endsWith("]") || !line.contains("]"))) {
            kind = "";
            throw error(
                    "this is not a section heading",
                    place,
                    "write [group], [group:vars] or [group:children], without spaces");
        } else if (kind.equals("hosts")) {
            hosts(number, place);
        } else if (kind.equals("vars")) {
            variable(line, place);
        } else if (kind.equals("children")) {
            child(line, place);
        }
    }

    private void section(String name, String newKind, SourceRange place) {
        // The lines under a broken heading are passed over: their errors would only mislead.
        kind = "";
        if (!KINDS.contains(newKind)) {
            throw new InputException(Diagnostic.of("unknown kind of section \"" + newKind + "\"")
                    .at(place)
                    .suggesting(
                            newKind, KINDS, "write [" + name + "], [" + name + ":vars] or [" + name + ":children]"));
        }
        boolean known = graph.groups().containsKey(name);
        group = graph.declare(name, place);
        kind = newKind;
        if (!kind.equals("vars")) {
            for (Mention mention : Objects.requireNonNullElse(undeclared.remove(name), List.<Mention>of())) {
                mention.parent().ifPresent(parent -> graph.addChild(parent, group, mention.place()));
            }
        } else if (!known) {
            mention(name, new Mention(Optional.empty(), place));
        }
    }

    private void mention(String name, Mention mention) {
        undeclared.computeIfAbsent(name, unused -> new ArrayList<>()).add(mention);
    }

    private void child(String line, SourceRange place) {
        Matcher child = CHILD.matcher(line);
        if (!child.matches()) {
            throw error(
                    "this is not the name of a group",
                    place,
                    "list one group a line here; hosts go under [" + group.name + "]");
        }
        if (graph.groups().containsKey(child.group(1))) {
            graph.addChild(group, graph.group(child.group(1)), place);
        } else {
            mention(child.group(1), new Mention(Optional.of(group), place));
        }
    }

    private void variable(String line, SourceRange place) {
        int equals = line.indexOf('=');
        if (equals < 1) {
            throw error("a line under [" + group.name + ":vars] must be name=value", place, "put \"=\" after the name");
        }
        String value = line.substring(equals + 1).strip();
        SourceRange valuePlace =
                source.range(place.line(), place.column() + line.length() - value.length(), value.length());
        graph.setVariable(
                group, new YamlNode.Entry(line.substring(0, equals).strip(), place, IniValue.parse(value, valuePlace)));
    }

    private void hosts(int number, SourceRange place) {
        List<IniWord> words = IniWord.split(source, number);
        IniWord first = words.get(0);
        if (first.text().contains("=")) {
            throw error(
                    "a variable stands where a host should", first.place(), "move it under [" + group.name + ":vars]");
        }
        if (first.text().equals("---")
                || (first.text().endsWith(":") && !first.text().endsWith("::"))) {
            kind = "";
            throw error("this looks like YAML, and the file is read as INI", place, "end the file's name in .yml");
        }
        Map<String, YamlNode.Entry> variables = new LinkedHashMap<>();
        for (IniWord word : words.subList(1, words.size())) {
            int equals = word.text().indexOf('=');
            if (equals < 1) {
                throw error(
                        "only name=value may follow a host",
                        word.place(),
                        "write one host a line, no spaces around \"=\", and quotes around a value that has spaces");
            }
            String name = word.text().substring(0, equals);
            variables.put(
                    name,
                    new YamlNode.Entry(
                            name, word.place(), IniValue.parse(word.text().substring(equals + 1), word.place())));
        }
        graph.addEntry(group, first.text(), first.place(), new YamlNode.Mapping(variables, first.place()));
    }

    private static InputException error(String summary, SourceRange place, String remedy) {
        return new InputException(Diagnostic.of(summary).at(place).withRemedy(remedy));
    }
}
