package org.woolyprovision.core.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;

/** Reads the list at the end of a zip archive. Only that end travels, wherever the archive is. */
final class ZipDirectory {
    private static final int FIRST_TRY = 128 << 10;
    private static final int LONGEST = 5 << 20;
    private static final int END = 0x06054b50;
    private static final int END_64 = 0x06064b50;
    private static final int ENTRY = 0x02014b50;
    private static final int END_LENGTH = 22;
    private static final int END_64_LENGTH = 56 + 20;
    private static final int ENTRY_LENGTH = 46;
    private static final int UNIX = 3;
    private static final int SIZES_64 = 1;
    private static final int UNIX_TIME = 0x5455;
    private static final long TOO_LARGE = 0xFFFFFFFFL;

    private ZipDirectory() {}

    static List<Member> read(Source source, ZoneOffset zone, HostView host) {
        try {
            ByteBuffer tail = wrap(source.last(FIRST_TRY, host));
            long length = tail.limit() - start(tail);
            if (length > LONGEST) {
                throw new TaskFailure(
                        source.shown() + " has too many files to plan. Unpack it with \"command\" and \"creates\".");
            }
            if (length > tail.limit()) {
                tail = wrap(source.last((int) length, host));
            }
            List<Member> members = new ArrayList<>();
            for (int at = (int) start(tail); tail.getInt(at) == ENTRY; ) {
                members.add(member(tail, at, zone));
                at += ENTRY_LENGTH + tail.getChar(at + 28) + tail.getChar(at + 30) + tail.getChar(at + 32);
            }
            return members;
        } catch (IndexOutOfBoundsException e) {
            throw new TaskFailure(source.shown() + " is a zip archive that is damaged or cut short. Get it again.", e);
        }
    }

    private static ByteBuffer wrap(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Where the list starts; negative if that is before these bytes. */
    private static long start(ByteBuffer tail) {
        int end = tail.limit() - END_LENGTH;
        while (tail.getInt(end) != END) {
            end--;
        }
        int large = end - END_64_LENGTH;
        return large >= 0 && tail.getInt(large) == END_64
                ? large - tail.getLong(large + 40)
                : end - Integer.toUnsignedLong(tail.getInt(end + 12));
    }

    private static Member member(ByteBuffer list, int at, ZoneOffset zone) {
        String name = new String(bytes(list, at + ENTRY_LENGTH, list.getChar(at + 28)), UTF_8);
        long size = Integer.toUnsignedLong(list.getInt(at + 24));
        Instant modified = dosTime(list.getChar(at + 14), list.getChar(at + 12)).toInstant(zone);
        int extra = at + ENTRY_LENGTH + list.getChar(at + 28);
        for (int end = extra + list.getChar(at + 30); extra + 4 < end; extra += 4 + list.getChar(extra + 2)) {
            if (list.getChar(extra) == SIZES_64 && size == TOO_LARGE) {
                size = list.getLong(extra + 4);
            } else if (list.getChar(extra) == UNIX_TIME
                    && list.getChar(extra + 2) > 4
                    && (list.get(extra + 4) & 1) != 0) {
                modified = Instant.ofEpochSecond(Integer.toUnsignedLong(list.getInt(extra + 5)));
            }
        }
        int mode = list.get(at + 5) == UNIX ? list.getChar(at + 40) : 0;
        Kind kind = name.endsWith("/") ? Kind.DIRECTORY : mode >> 12 == 10 ? Kind.LINK : Kind.FILE;
        String mark = "crc " + HexFormat.ofDelimiter(" ").formatHex(bytes(list, at + 16, 4));
        return new Member(
                name, kind, Optional.of(mode & 0777).filter(bits -> mode != 0), size, modified, mark, Set.of());
    }

    private static byte[] bytes(ByteBuffer list, int at, int count) {
        byte[] bytes = new byte[count];
        list.get(at, bytes);
        return bytes;
    }

    /** Counted up from 1980, since archives hold dates that no calendar has. */
    private static LocalDateTime dosTime(int date, int time) {
        return LocalDateTime.of(1980 + (date >> 9), 1, 1, 0, 0)
                .plusMonths((date >> 5 & 15) - 1L)
                .plusDays((date & 31) - 1L)
                .plusHours(time >> 11)
                .plusMinutes(time >> 5 & 63)
                .plusSeconds((time & 31) * 2L);
    }
}
