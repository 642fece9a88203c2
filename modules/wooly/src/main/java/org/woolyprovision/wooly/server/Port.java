package org.woolyprovision.wooly.server;

/** A TCP port. */
public record Port(int number) {

    public Port {
        if (number < 1 || number > 65535) {
            throw new IllegalArgumentException("a port lies between 1 and 65535");
        }
    }

    public static Port parse(String text) {
        return new Port(text.matches("\\d{1,5}") ? Integer.parseInt(text) : 0);
    }

    @Override
    public String toString() {
        return Integer.toString(number);
    }
}
