package org.woolyprovision.engine.expression;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.text.LosslessUtf8;

/** Python's {@code bytes}, as {@code .encode()} gives them: one character for each byte. */
record Bytes(String octets) {
    static Bytes holding(byte[] bytes) {
        return new Bytes(new String(bytes, ISO_8859_1));
    }

    /** The bytes of a value, where text is UTF-8. */
    static byte[] of(@Nullable Object value) {
        return encode(value, "utf-8");
    }

    static byte[] encode(@Nullable Object value, String encoding) {
        if (value instanceof Bytes bytes) {
            return bytes.octets.getBytes(ISO_8859_1);
        }
        String text = Values.text(value);
        // Python writes a mark and then the low byte first; Java would put the high byte first.
        boolean marked = encoding.matches("(?i)utf[-_]?16");
        Charset charset = charset(marked ? "utf-16le" : encoding);
        if (charset.equals(UTF_8)) {
            return LosslessUtf8.encode(text);
        } else if (!charset.canEncode() || !charset.newEncoder().canEncode(text)) {
            throw new InputException("this text cannot be written in " + encoding, "use utf-8");
        }
        return (marked ? "\uFEFF" + text : text).getBytes(charset);
    }

    static String decode(byte[] bytes, String encoding) {
        Charset charset = charset(encoding);
        try {
            return charset.equals(UTF_8)
                    ? LosslessUtf8.decode(bytes)
                    : charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new InputException("these bytes are not " + encoding + " text", "name the encoding that they have");
        }
    }

    /** Bytes as the text that they print as; any other value as it is. */
    static @Nullable Object asText(@Nullable Object value) {
        return value instanceof Bytes ? LosslessUtf8.decode(of(value)) : value;
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(
                    name.replace('_', '-').replaceFirst("(?i)-([lb]e)$", "$1").replaceFirst("(?i)^latin-", "latin"));
        } catch (IllegalArgumentException e) {
            throw new InputException(
                    "unknown encoding \"" + name + "\"", "use a name such as utf-8, utf-16-le or latin-1");
        }
    }

    @Override
    public String toString() {
        return "b"
                + PythonText.of(octets)
                        .chars()
                        .mapToObj(each -> each < 0x80 ? Character.toString(each) : "\\x" + Integer.toHexString(each))
                        .collect(Collectors.joining());
    }
}
