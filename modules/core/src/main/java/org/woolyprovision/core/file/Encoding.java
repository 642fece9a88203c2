package org.woolyprovision.core.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.TaskFailure;

/**
 * A character encoding by its name in Python. Bytes that it cannot read become lone surrogates, and come back as they
 * were.
 *
 * @param marked whether a file starts with a byte order mark that is no part of its text
 */
record Encoding(Charset charset, boolean marked) {
    private static final int ESCAPE = 0xDC00;
    private static final String MARK = "\uFEFF";

    static Encoding parse(String name) {
        String key = squeezed(name);
        return switch (key) {
            case "", "utf8", "utf", "u8" -> new Encoding(UTF_8, false);
            case "utf8sig" -> new Encoding(UTF_8, true);
            case "utf16", "utf32" -> new Encoding(Charset.forName("UTF-" + key.substring(3) + "LE"), true);
            default ->
                new Encoding(
                        Charset.availableCharsets().values().stream()
                                .filter(charset -> charset.canEncode()
                                        && Stream.concat(Stream.of(charset.name()), charset.aliases().stream())
                                                .map(Encoding::squeezed)
                                                .anyMatch(key::equals))
                                .findFirst()
                                .orElseThrow(() -> new IllegalArgumentException(
                                        "there is no encoding \"" + name + "\"; try utf-8, latin-1, cp1252 or utf-16")),
                        false);
        };
    }

    private static String squeezed(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "");
    }

    /** Whether {@link #decode} met bytes that it could not read. */
    static boolean hasEscapes(String text) {
        return text.codePoints().anyMatch(Encoding::isEscape);
    }

    private static boolean isEscape(int point) {
        return point >= ESCAPE && point <= ESCAPE + 0xFF;
    }

    String decode(byte[] bytes) {
        boolean bigEndian = marked
                && HexFormat.of().formatHex(bytes, 0, Math.min(4, bytes.length)).matches("feff.*|0000feff");
        CharsetDecoder decoder =
                (bigEndian ? Charset.forName(charset.name().replace("LE", "BE")) : charset).newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer out = CharBuffer.allocate((int) (bytes.length * Math.max(1, decoder.maxCharsPerByte())) + 2);
        for (CoderResult step = decoder.decode(in, out, true); step.isError(); step = decoder.decode(in, out, true)) {
            for (int i = 0; i < step.length(); i++) {
                out.put((char) (ESCAPE + (in.get() & 0xFF)));
            }
        }
        decoder.flush(out);
        String text = out.flip().toString();
        return marked && text.startsWith(MARK) ? text.substring(1) : text;
    }

    Content encode(String text) {
        String whole = marked ? MARK + text : text;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int start = 0;
        for (int i = 0; i < whole.length(); i += Character.charCount(whole.codePointAt(i))) {
            if (isEscape(whole.codePointAt(i))) {
                bytes.writeBytes(strictly(whole.substring(start, i)));
                bytes.write(whole.charAt(i) - ESCAPE);
                start = i + 1;
            }
        }
        bytes.writeBytes(strictly(whole.substring(start)));
        return Content.of(bytes.toByteArray());
    }

    private byte[] strictly(String text) {
        if (!charset.newEncoder().canEncode(text)) {
            throw new TaskFailure("the new text has a character that " + charset.name()
                    + " lacks. Take it out, or choose another encoding.");
        }
        return text.getBytes(charset);
    }
}
