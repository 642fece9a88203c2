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
    private static final int HEADER_LENGTH = 64;
    private static final int CLASS_AND_ORDER_OFFSET = 4;
    private static final int MACHINE_OFFSET = 18;
    private static final int SECTIONS_OFFSET = 40;
    private static final int SECTION_SIZE_OFFSET = 58;
    private static final int SECTION_COUNT_OFFSET = 60;
    private static final int MAGIC = 0x464c457f;
    private static final int LITTLE_ENDIAN_64_BIT = 0x0102;
    private static final Map<Integer, String> AS_UNAME_SAYS = Map.of(62, "x86_64", 183, "aarch64", 21, "ppc64le");

    private Elf() {}

    /** As {@code uname -m} names it; empty if the file is no ELF file, or only the start of one. */
    public static Optional<String> machineOf(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            ByteBuffer header = ByteBuffer.wrap(in.readNBytes(HEADER_LENGTH)).order(ByteOrder.LITTLE_ENDIAN);
            if (header.limit() < HEADER_LENGTH || header.getInt(0) != MAGIC || isCut(header, Files.size(file))) {
                return Optional.empty();
            }
            int machine = Short.toUnsignedInt(header.getShort(MACHINE_OFFSET));
            return Optional.of(AS_UNAME_SAYS.getOrDefault(machine, "ELF machine " + machine));
        } catch (IOException e) {
            throw new InputException(
                    file + " cannot be read", "make it readable for the user who runs wooly-provision");
        }
    }

    static void require(Path file, String shown) {
        if (machineOf(file).isEmpty()) {
            throw new InputException(
                    shown + " is not a whole Linux library",
                    "download it again; it may be cut short, an error page or a Git LFS pointer");
        }
    }

    // Linkers put the table of sections last. A library that is cut short crashes each program that loads it.
    private static boolean isCut(ByteBuffer header, long size) {
        long table = (long) Short.toUnsignedInt(header.getShort(SECTION_SIZE_OFFSET))
                * Short.toUnsignedInt(header.getShort(SECTION_COUNT_OFFSET));
        return header.getShort(CLASS_AND_ORDER_OFFSET) == LITTLE_ENDIAN_64_BIT
                && header.getLong(SECTIONS_OFFSET) + table > size;
    }
}
