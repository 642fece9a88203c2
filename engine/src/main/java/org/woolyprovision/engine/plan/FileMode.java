package org.woolyprovision.engine.plan;

/** Permission bits, with set-id and sticky. */
public record FileMode(int bits) {

    public FileMode {
        if (bits < 0 || bits > 07777) {
            throw new IllegalArgumentException("a mode lies between 0000 and 7777");
        }
    }

    public static FileMode parse(String octal) {
        if (!octal.matches("0?[0-7]{1,4}")) {
            throw new IllegalArgumentException("a mode is an octal number, such as \"0644\"");
        }
        return new FileMode(Integer.parseInt(octal, 8));
    }

    @Override
    public String toString() {
        return String.format("%04o", bits);
    }
}
