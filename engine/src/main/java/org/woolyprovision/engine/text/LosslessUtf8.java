package org.woolyprovision.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/** UTF-8 with Python's {@code surrogateescape}: a byte that is not UTF-8 travels through text as a lone surrogate. */
public final class LosslessUtf8 {
    private static final int ESCAPE = 0xDC00;

    private LosslessUtf8() {}

    public static String decode(byte[] bytes) {
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer out = CharBuffer.allocate(bytes.length);
        while (decoder.decode(in, out, true).isError()) {
            out.put((char) (ESCAPE + Byte.toUnsignedInt(in.get())));
        }
        return out.flip().toString();
    }

    public static byte[] encode(String text) {
        byte[] plain = text.getBytes(UTF_8);
        // Nearly every text has no lone surrogate, which would have come out as a question mark.
        if (new String(plain, UTF_8).equals(text)) {
            return plain;
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(text.length());
        int start = 0;
        for (int index = 0; index < text.length(); index += Character.charCount(text.codePointAt(index))) {
            int octet = text.codePointAt(index) - ESCAPE;
            if (octet >= 0x80 && octet <= 0xFF) {
                bytes.writeBytes(text.substring(start, index).getBytes(UTF_8));
                bytes.write(octet);
                start = index + 1;
            }
        }
        bytes.writeBytes(text.substring(start).getBytes(UTF_8));
        return bytes.toByteArray();
    }
}
