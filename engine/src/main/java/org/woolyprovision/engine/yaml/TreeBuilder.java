package org.woolyprovision.engine.yaml;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.diagnostic.Warnings;
import org.woolyprovision.engine.expression.Keys;
import org.woolyprovision.engine.expression.PlainScalars;
import org.woolyprovision.engine.yaml.YamlNode.Entry;
import org.woolyprovision.engine.yaml.YamlNode.Mapping;
import org.woolyprovision.engine.yaml.YamlNode.Scalar;
import org.woolyprovision.engine.yaml.YamlNode.Sequence;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;

/** Composes the parser's events into a tree. No tag ever constructs an object. */
final class TreeBuilder {
    private static final int MAX_DEPTH = 100;
    private static final long MAX_VALUES = 1_000_000;
    private static final long MAX_ALIASED_VALUES = 5_000_000;
    private static final Pattern JSON_EXPONENT = Pattern.compile("-?\\d+(\\.\\d+)?[eE][-+]?\\d+");

    /** An anchored node, with how many values it holds and how deep they go once its own aliases are expanded. */
    private record Anchored(YamlNode node, long size, int height) {}

    private final SourceText source;
    private final Parser parser;
    private final boolean json;
    private final Diagnostics problems;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private long written;
    private long aliased;
    private int deepest;

    TreeBuilder(SourceText source, Parser parser, boolean json, Diagnostics problems) {
        this.source = source;
        this.parser = parser;
        this.json = json;
        this.problems = problems;
    }

    /** The text's only document; null for a text that has none. */
    YamlNode document() {
        parser.getEvent();
        if (parser.checkEvent(Event.ID.StreamEnd)) {
            return new Scalar("", null, false, source.range(1, 1, 1));
        }
        parser.getEvent();
        YamlNode root = node(0, false);
        parser.getEvent();
        if (!parser.checkEvent(Event.ID.StreamEnd)) {
            throw new InputException(Diagnostic.of("a second YAML document starts here")
                    .at(rangeOf(parser.getEvent()))
                    .withRemedy("remove the \"---\", or move what follows it to a file of its own"));
        }
        return root;
    }

    private YamlNode node(int depth, boolean withinUnsafe) {
        NodeEvent event = (NodeEvent) parser.getEvent();
        SourceRange range = rangeOf(event);
        if (event instanceof AliasEvent) {
            return alias(event.getAnchor(), depth, range);
        }
        long before = written + aliased;
        int deepestOutside = deepest;
        deepest = 0;
        reach(depth, range);
        if (++written > MAX_VALUES) {
            throw new InputException(Diagnostic.of("the file has more than " + MAX_VALUES + " values")
                    .at(range.withoutText())
                    .withRemedy("split it, and put what many hosts share in a group's variables"));
        }
        String tag = event instanceof ScalarEvent scalar ? scalar.getTag() : ((CollectionStartEvent) event).getTag();
        boolean encrypted = event instanceof ScalarEvent && ("!vault".equals(tag) || "!vault-encrypted".equals(tag));
        boolean unsafe = (!encrypted && isUnsafe(tag, range)) || withinUnsafe;
        YamlNode node;
        if (event instanceof ScalarEvent scalar) {
            node = encrypted ? Scalar.encrypted(scalar.getValue(), range) : scalar(scalar, unsafe, range);
        } else {
            node = event instanceof MappingStartEvent ? mapping(depth, unsafe, range) : sequence(depth, unsafe, range);
        }
        if (event.getAnchor() != null) {
            anchors.put(event.getAnchor(), new Anchored(node, written + aliased - before, deepest - depth));
        }
        deepest = Math.max(deepest, deepestOutside);
        return node;
    }

    private YamlNode alias(String name, int depth, SourceRange range) {
        Anchored anchored = anchors.get(name);
        if (anchored == null) {
            throw new InputException(Diagnostic.of("this alias names no anchor that ends before it")
                    .at(range)
                    .suggesting(
                            name, anchors.keySet(), "if the value is text that starts with \"*\", put it in quotes"));
        }
        aliased += anchored.size();
        if (aliased > MAX_ALIASED_VALUES) {
            throw new InputException(Diagnostic.of("aliases expand to more than " + MAX_ALIASED_VALUES + " values")
                    .at(range)
                    .withRemedy("put what is repeated in a variable"));
        }
        reach(depth + anchored.height(), range);
        return anchored.node();
    }

    private void reach(int depth, SourceRange range) {
        if (depth > MAX_DEPTH) {
            throw new InputException(Diagnostic.of("values are nested more than " + MAX_DEPTH + " deep")
                    .at(range)
                    .withRemedy("flatten the structure"));
        }
        deepest = Math.max(deepest, depth);
    }

    private boolean isUnsafe(@Nullable String tag, SourceRange range) {
        if (tag == null || tag.equals("!unsafe")) {
            return tag != null;
        }
        if (tag.equals("!vault")) {
            problems.add(Diagnostic.of("\"!vault\" must stand before encrypted text, not a list or mapping")
                    .at(range)
                    .withRemedy("write \"!vault |\", and below it the lines that \"vault encrypt_string\" prints"));
        } else {
            // On a secret line, the "tag" is likely a password that starts with an exclamation mark.
            String name = range.text().isEmpty() ? "" : " \"" + tag.replace("tag:yaml.org,2002:", "!!") + "\"";
            problems.add(Diagnostic.of("the YAML tag" + name + " is not supported")
                    .at(range)
                    .withRemedy("remove it; if the value is text that starts with \"!\", put it in quotes"));
        }
        return true;
    }

    private Scalar scalar(ScalarEvent event, boolean unsafe, SourceRange range) {
        String text = event.getValue();
        // Under !unsafe, Ansible gives even a quoted value the type that it looks like.
        if (!event.isPlain() && !"!unsafe".equals(event.getTag())) {
            return new Scalar(text, text, unsafe, range);
        }
        if (json && JSON_EXPONENT.matcher(text).matches()) {
            return new Scalar(text, Double.valueOf(text), unsafe, range);
        }
        return problems.attempt(() -> new Scalar(text, PlainScalars.valueOf(text, range), unsafe, range))
                .orElseGet(() -> new Scalar(text, text, unsafe, range));
    }

    private Sequence sequence(int depth, boolean unsafe, SourceRange range) {
        List<YamlNode> items = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            items.add(node(depth + 1, unsafe));
        }
        parser.getEvent();
        return new Sequence(List.copyOf(items), range);
    }

    private Mapping mapping(int depth, boolean unsafe, SourceRange range) {
        Map<String, Entry> own = new LinkedHashMap<>();
        Map<String, Entry> entries = new LinkedHashMap<>();
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            boolean merge = parser.peekEvent() instanceof ScalarEvent scalar
                    && scalar.isPlain()
                    && scalar.getValue().equals("<<");
            YamlNode key = node(depth + 1, unsafe);
            YamlNode value = node(depth + 1, unsafe);
            if (merge) {
                merge(value, entries);
            } else if (key instanceof Scalar name) {
                add(new Entry(keyOf(name), name.range(), value), own);
            } else if (key instanceof Mapping) {
                problems.add(SyntaxErrors.unquotedTemplate(range));
            } else {
                problems.add(
                        Diagnostic.of("a list cannot be a key").at(key.range()).withRemedy("put the key in quotes"));
            }
        }
        parser.getEvent();
        entries.putAll(own);
        boolean block =
                !own.isEmpty() && own.values().iterator().next().keyRange().column() == range.column();
        return new Mapping(
                Collections.unmodifiableMap(entries),
                block ? own.values().iterator().next().keyRange() : range);
    }

    private static void add(Entry entry, Map<String, Entry> entries) {
        Entry earlier = entries.put(entry.key(), entry);
        if (earlier != null) {
            Warnings.note("the key \"" + entry.key() + "\" is set at " + earlier.keyRange() + " and again at "
                    + entry.keyRange() + ", and only the second counts. Keep one of the two, or if the second starts a"
                    + " new item of a list, put \"- \" before it.");
        }
    }

    /** Of several merged mappings, the first wins. */
    private static String keyOf(Scalar name) {
        if (name.value() instanceof Boolean flag) {
            return Keys.of(flag);
        }
        return name.value() instanceof Long number ? Keys.of(number) : name.text();
    }

    private void merge(YamlNode value, Map<String, Entry> entries) {
        List<YamlNode> merged = value.oneOrMany();
        for (int index = merged.size() - 1; index >= 0; index--) {
            YamlNode item = merged.get(index);
            problems.attempt(() -> item.asMapping("what \"<<\" merges"))
                    .ifPresent(found -> entries.putAll(found.byKey()));
        }
    }

    private SourceRange rangeOf(Event event) {
        Mark start = event.getStartMark();
        Mark end = event.getEndMark();
        int endColumn = end.getLine() == start.getLine()
                ? end.getColumn()
                : source.lines().get(start.getLine()).length();
        return source.range(start.getLine() + 1, start.getColumn() + 1, endColumn - start.getColumn());
    }
}
