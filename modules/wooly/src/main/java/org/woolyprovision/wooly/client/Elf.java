package org.woolyprovision.wooly.client;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.diagnostic.InputException;

/** Reads which processor a library is built for. */
public final class Elf {
    private static final int MACHINE_OFFSET = 18;
    private static final int MAGIC = 0x7f454c46;
    private static final Map<Integer, String> AS_UNAME_SAYS = Map.of(62, "x86_64", 183, "aarch64", 21, "ppc64le");

    private Elf() {}

    /** As {@code uname -m} names it; empty if the file is no ELF file. */
    public static Optional<String> machineOf(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            ByteBuffer header = ByteBuffer.wrap(in.readNBytes(MACHINE_OFFSET + Short.BYTES));
            if (header.limit() < MACHINE_OFFSET + Short.BYTES || header.getInt(0) != MAGIC) {
                return Optional.empty();
            }
            int machine = header.order(ByteOrder.LITTLE_ENDIAN).getShort(MACHINE_OFFSET);
            return Optional.of(AS_UNAME_SAYS.getOrDefault(machine, "ELF machine " + machine));
        } catch (IOException e) {
            throw new InputException(
                    file + " cannot be read", "make it readable for the user who runs wooly-provision");
        }
    }
}
