package org.woolyprovision.slurm.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/** UTF-8 that survives any other encoding: a stray byte becomes a lone surrogate, which turns back into that byte. */
final class LosslessText {
    private static final int STRAY = 0xDC00;

    private LosslessText() {}

    static String decode(byte[] bytes) {
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer input = ByteBuffer.wrap(bytes);
        CharBuffer text = CharBuffer.allocate(bytes.length);
        while (decoder.decode(input, text, true).isError()) {
            text.put((char) (STRAY | (input.get() & 0xFF)));
        }
        return text.flip().toString();
    }

    static byte[] encode(String text) {
        byte[] plain = text.getBytes(UTF_8);
        // A lone surrogate comes out as a question mark.
        if (new String(plain, UTF_8).equals(text)) {
            return plain;
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(text.length());
        text.codePoints().forEach(point -> {
            if (point < 0x80 || (point & ~0xFF) == STRAY) {
                bytes.write(point);
            } else {
                bytes.writeBytes(Character.toString(point).getBytes(UTF_8));
            }
        });
        return bytes.toByteArray();
    }
}
