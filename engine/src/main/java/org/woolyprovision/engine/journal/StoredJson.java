package org.woolyprovision.engine.journal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.plan.HostPath;

/** A JSON object of text, whole numbers, booleans, lists and objects. Getters refuse a missing or mistyped field. */
final class StoredJson {
    private static final JsonFactory FACTORY = new JsonFactory();

    private final Map<String, Object> fields = new LinkedHashMap<>();

    /** The start of a stored document. */
    static StoredJson document() {
        return new StoredJson().with("format", (long) StateFolder.FORMAT);
    }

    /** Reads a stored document; a newer or damaged one is a {@link TaskFailure} that names {@code file}. */
    static <T> T read(HostPath file, String text, Function<StoredJson, T> reader) {
        try (JsonParser parser = FACTORY.createParser(text)) {
            parser.nextToken();
            StoredJson document = cast(parse(parser), StoredJson.class, "the document");
            StateFolder.requireKnownFormat(file, Long.toString(document.number("format")));
            if (parser.nextToken() != null) {
                throw new IllegalArgumentException("text follows the document");
            }
            return reader.apply(document);
        } catch (IOException e) {
            throw StateFolder.damaged(file, "it is not JSON");
        } catch (IllegalArgumentException | DateTimeException e) {
            throw StateFolder.damaged(file, String.valueOf(e.getMessage()));
        }
    }

    StoredJson with(String name, Object value) {
        fields.put(name, value);
        return this;
    }

    Set<String> names() {
        return fields.keySet();
    }

    String text(String name) {
        return cast(fields.get(name), String.class, name);
    }

    long number(String name) {
        return cast(fields.get(name), Long.class, name);
    }

    boolean flag(String name) {
        return cast(fields.get(name), Boolean.class, name);
    }

    StoredJson object(String name) {
        return cast(fields.get(name), StoredJson.class, name);
    }

    <T> Optional<T> optional(String name, Class<T> type) {
        return Optional.ofNullable(fields.get(name)).map(value -> cast(value, type, name));
    }

    <T> List<T> list(String name, Class<T> type) {
        List<?> items = cast(fields.get(name), List.class, name);
        return items.stream().map(item -> cast(item, type, name)).toList();
    }

    /** One line, without its ending. */
    String line() {
        StringWriter text = new StringWriter();
        try (JsonGenerator generator = FACTORY.createGenerator(text)) {
            write(generator, this);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static <T> T cast(@Nullable Object value, Class<T> type, String name) {
        if (value == null || !type.isInstance(value)) {
            throw new IllegalArgumentException(name + " is missing or of the wrong type");
        }
        return type.cast(value);
    }

    private static Object parse(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            StoredJson object = new StoredJson();
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                String name = parser.currentName();
                parser.nextToken();
                object.with(name, parse(parser));
            }
            return object;
        }
        if (token == JsonToken.START_ARRAY) {
            List<Object> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(parse(parser));
            }
            return items;
        }
        if (token == JsonToken.VALUE_STRING) {
            return parser.getText();
        }
        if (token == JsonToken.VALUE_NUMBER_INT) {
            return parser.getLongValue();
        }
        return parser.getBooleanValue();
    }

    private static void write(JsonGenerator generator, Object value) throws IOException {
        if (value instanceof StoredJson object) {
            generator.writeStartObject();
            for (Map.Entry<String, Object> field : object.fields.entrySet()) {
                generator.writeFieldName(field.getKey());
                write(generator, field.getValue());
            }
            generator.writeEndObject();
        } else if (value instanceof List<?> items) {
            generator.writeStartArray();
            for (Object item : items) {
                write(generator, item);
            }
            generator.writeEndArray();
        } else {
            generator.writeObject(value);
        }
    }
}
