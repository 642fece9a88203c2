package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.input.YamlCharacters;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;

/** Reads YAML that is data, such as a command's output. Nothing in it is a template, and no error quotes it. */
final class YamlData {
    private static final String CORE_TAGS = "tag:yaml.org,2002:";

    private record Anchored(@Nullable Object value, long size) {}

    private final Parser parser;
    private final SourceRange where = new SourceRange("the YAML text", 1, 1, 1, "");
    private final Map<String, Anchored> anchors = new HashMap<>();
    private long size;

    private YamlData(String text) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        this.parser = new ParserImpl(new YamlCharacters(text, "the YAML text"), options);
    }

    static List<Object> documents(String text) {
        try {
            return new YamlData(text).documents();
        } catch (YAMLException e) {
            String place = e instanceof MarkedYAMLException marked && marked.getProblemMark() != null
                    ? " at line " + (marked.getProblemMark().getLine() + 1)
                    : "";
            throw new InputException("not valid YAML" + place, "check what produced it");
        }
    }

    private List<Object> documents() {
        List<Object> documents = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.StreamEnd)) {
            if (parser.getEvent().is(Event.ID.DocumentStart)) {
                anchors.clear();
                documents.add(value());
            }
        }
        return documents;
    }

    private @Nullable Object value() {
        NodeEvent event = (NodeEvent) parser.getEvent();
        if (event instanceof AliasEvent) {
            Anchored anchored = anchors.get(event.getAnchor());
            if (anchored == null) {
                throw new InputException("the YAML text has an alias without an anchor", "check what produced it");
            }
            // Aliases of aliases can stand for far more than the text holds.
            size = Limits.items((double) size + (double) anchored.size());
            return anchored.value();
        }
        long before = size++;
        Object value = event instanceof ScalarEvent scalar
                ? scalar(scalar)
                : event.is(Event.ID.SequenceStart) ? list() : mapping();
        if (event.getAnchor() != null) {
            anchors.put(event.getAnchor(), new Anchored(value, size - before));
        }
        return value;
    }

    private @Nullable Object scalar(ScalarEvent scalar) {
        String tag = scalar.getTag();
        if (tag == null ? !scalar.isPlain() : tag.equals(CORE_TAGS + "str")) {
            return scalar.getValue();
        } else if (tag != null && !tag.matches(Pattern.quote(CORE_TAGS) + "(int|float|bool|null)")) {
            throw new InputException("the YAML text has a tag that is not supported", "remove the tag");
        }
        Object value = PlainScalars.valueOf(scalar.getValue(), where);
        return (CORE_TAGS + "float").equals(tag) ? (Object) Types.real(value, "what is tagged as a float") : value;
    }

    private List<Object> list() {
        List<Object> list = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            list.add(value());
        }
        parser.getEvent();
        return list;
    }

    private Map<String, Object> mapping() {
        Map<String, Object> merged = new LinkedHashMap<>();
        Map<String, Object> own = new LinkedHashMap<>();
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            boolean merges = parser.peekEvent() instanceof ScalarEvent key
                    && key.isPlain()
                    && key.getValue().equals("<<");
            Object key = value();
            Object value = value();
            if (merges) {
                List<?> sources = value instanceof List<?> list ? list : Collections.singletonList(value);
                for (int index = sources.size() - 1; index >= 0; index--) {
                    merged.putAll(Types.map(sources.get(index), "what \"<<\" merges"));
                }
            } else {
                own.put(Types.key(key), value);
            }
        }
        parser.getEvent();
        merged.putAll(own);
        return merged;
    }
}
