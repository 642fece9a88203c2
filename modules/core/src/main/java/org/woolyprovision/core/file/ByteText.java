package org.woolyprovision.core.file;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Bytes as text, one character each, so that a file in any encoding comes back whole. Bytes past ASCII become
 * private-use characters, which no regular expression takes for letters or blanks: Ansible matches bytes too.
 */
final class ByteText {
    private static final int PRIVATE_USE = 0xF700;

    private ByteText() {}

    static String of(byte[] bytes) {
        StringBuilder text = new StringBuilder(bytes.length);
        for (byte value : bytes) {
            text.append((char) (value < 0 ? PRIVATE_USE + (value & 0xFF) : value));
        }
        return text.toString();
    }

    static String of(String argument) {
        return of(argument.getBytes(UTF_8));
    }

    static byte[] bytes(String text) {
        byte[] bytes = new byte[text.length()];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) text.charAt(i);
        }
        return bytes;
    }
}
